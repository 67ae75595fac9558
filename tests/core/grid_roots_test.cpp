// Crowds that have no world, leave theirs, or are too many for their cells.

#include "core/base/random.hpp"
#include "core/grid/src/kernels/kernel.hpp"
#include "core/grid/src/tree/spatial_index.hpp"
#include "tests/support/registry.hpp"

#include <gridtune/grid.hpp>

#include <future>

namespace gridtune::test::core_grid_roots {
namespace {

constexpr int worldSide = 256;

template <int Dim, class Scalar>
Box<Dim, Scalar> cubeAt(Vec<Dim, Scalar> min, Scalar side)
{
    Box<Dim, Scalar> box{min, min};
    for (int axis = 0; axis < Dim; ++axis)
        box.max[axis] += side;
    return box;
}

/// Whole numbers, which every type holds exactly.
template <int Dim, class Scalar>
std::vector<Box<Dim, Scalar>> crowdAt(Random& random, std::size_t count, Vec<2, int> corner, int width)
{
    std::vector<Box<Dim, Scalar>> boxes;
    while (boxes.size() < count) {
        Vec<Dim, Scalar> min;
        for (int axis = 0; axis < Dim; ++axis)
            min[axis] = static_cast<Scalar>(corner[axis % 2] + static_cast<int>(random.below(width)));
        boxes.push_back(cubeAt(min, static_cast<Scalar>(random.below(boxes.size() % 50 == 0 ? 40 : 4))));
    }
    return boxes;
}

template <class G>
void insertAll(G& grid, const std::vector<typename G::Box>& boxes)
{
    for (Id id = 0; id < boxes.size(); ++id)
        QCOMPARE(grid.insert(id, boxes[id]), Status::Ok);
}

template <class AnyBox>
std::vector<Pair> bruteForcePairs(const std::vector<AnyBox>& boxes)
{
    std::vector<Pair> pairs;
    for (Id a = 0; a < boxes.size(); ++a) {
        for (Id b = a + 1; b < boxes.size(); ++b) {
            if (overlaps(boxes[a], boxes[b]))
                pairs.push_back({a, b});
        }
    }
    return pairs;
}

/// Of each cell in turn: its depth, its count, and the objects that it stores.
using CellList = std::vector<std::tuple<int, std::size_t, std::size_t>>;

/// The manual's rules, in whole numbers. The world is at the origin, and a cell is at least 1 wide.
template <class G, int Dim>
void listByTheRules(const typename G::Settings& settings, std::vector<typename G::Box> boxes, int depth,
                    Vec<Dim, int> index, CellList& cells)
{
    const auto columnOf = [&](auto coordinate) {
        return std::clamp(static_cast<int>(static_cast<double>(coordinate)), 0, worldSide - 1) /
               (worldSide >> depth);
    };
    const auto onSomeAxis = [&](const auto& test) {
        return [&, test](const G::Box& box) {
            bool holds = false;
            for (int axis = 0; axis < Dim; ++axis)
                holds |= test(columnOf(box.min[axis]) - index[axis], columnOf(box.max[axis]) - index[axis]);
            return holds;
        };
    };
    std::erase_if(boxes, onSomeAxis([](int first, int last) { return first > 0 || last < 0; }));
    const auto count =
        std::ssize(boxes) -
        std::ranges::count_if(boxes, onSomeAxis([](int first, int last) { return last - first > 1; }));
    const bool splits = count > settings.cellLimit && depth < settings.maxDepth;
    cells.emplace_back(depth, count, splits ? 0 : boxes.size());
    for (int child = 0; splits && child < 1 << Dim; ++child) {
        Vec<Dim, int> below;
        for (int axis = 0; axis < Dim; ++axis)
            below[axis] = 2 * index[axis] + (child >> axis & 1);
        listByTheRules<G>(settings, boxes, depth + 1, below, cells);
    }
}

template <int Dim, class Scalar>
void compareWithRules(const Grid<Dim, Scalar>& grid, const std::vector<Box<Dim, Scalar>>& boxes)
{
    CellList wanted;
    listByTheRules<Grid<Dim, Scalar>>(grid.settings(), boxes, 0, Vec<Dim, int>{}, wanted);
    CellList cells;
    grid.forEachCell([&](const auto& cell) { cells.emplace_back(cell.depth, cell.count, cell.objects); });
    QVERIFY(cells == wanted);
    QCOMPARE(grid.world(), grid.settings().world);
    const auto inside =
        std::ranges::count_if(boxes, [&](const auto& box) { return overlaps(box, grid.world()); });
    QCOMPARE(grid.counts().outside, boxes.size() - inside);
}

template <int Dim, class Scalar>
void compareAnswers(Grid<Dim, Scalar>& grid, const std::vector<Box<Dim, Scalar>>& boxes, Id asker)
{
    std::vector<Id> wanted;
    for (Id id = 0; id < boxes.size(); ++id) {
        if (overlaps(boxes[id], boxes[asker]))
            wanted.push_back(id);
    }
    std::vector<Id> ids;
    QCOMPARE(grid.queryBox(boxes[asker], ids), Status::Ok);
    std::ranges::sort(ids);
    QCOMPARE(ids, wanted);
    std::vector<Pair> pairs;
    QCOMPARE(grid.findPairs(pairs, Order::Sorted), Status::Ok);
    QVERIFY(pairs == bruteForcePairs(boxes));
    QVERIFY(grid.selfCheck());
}

/// In each round all of the crowd, or a part, goes to another place: by moving, or after a `clear`.
template <int Dim, class Scalar>
void wander(const Settings<Dim, Scalar>& settings, std::size_t count, int rounds)
{
    constexpr std::array<Vec<2, int>, 6> corners{
        {{0, 0}, {300, 0}, {0, 0}, {-900, -400}, {5'000'000, 100}, {200, 200}}};
    Random random(count + Dim);
    auto boxes = crowdAt<Dim, Scalar>(random, count, {}, worldSide);
    Grid<Dim, Scalar> grid(settings);
    insertAll(grid, boxes);
    for (int round = 0; round < rounds && !QTest::currentTestFailed(); ++round) {
        const std::size_t goers = count / std::array{1, 1, 2, 30}[random.below(4)];
        std::ranges::copy(
            crowdAt<Dim, Scalar>(random, goers, corners[round % corners.size()], 40 + 50 * (round % 5)),
            boxes.begin());
        if (round % 4 == 3) {
            grid.clear();
            insertAll(grid, boxes);
        } else {
            QCOMPARE(grid.moveAll(boxes), Status::Ok);
        }
        if (settings.world != Box<Dim, Scalar>{})
            compareWithRules(grid, boxes);
        compareAnswers(grid, boxes, random.below(static_cast<std::uint32_t>(count)));
    }
}

template <int Dim, class Scalar>
void wanderUnderEachSetting()
{
    const auto world = cubeAt<Dim, Scalar>({}, worldSide);
    wander<Dim, Scalar>({world, 5, 8}, 500, 12);
    wander<Dim, Scalar>({.cellLimit = 8}, 500, 12);
    wander<Dim, Scalar>({}, 3, 12);
    wander<Dim, Scalar>({world, 0, 8}, 2200, 2);
}

using Index = detail::SpatialIndex<2, float>;

Index indexOf(const Grid2::Settings& settings, const std::vector<Box2>& boxes)
{
    Index index;
    index.configure(settings);
    for (Id id = 0; id < boxes.size(); ++id)
        index.insert(detail::PortableKernel(), id, boxes[id], 0);
    return index;
}

/// The most entries in a leaf of the tree that is searched.
std::size_t fullestLeafOf(const Index& index)
{
    index.settle();
    std::size_t most = 0;
    index.tree().walk([&](detail::NodeIndex node, const detail::Place<2>& /*place*/) {
        most = std::max(most, index.tree().entries(node).size());
        return true;
    });
    return most;
}

std::size_t fullestLeafOf(const Grid2::Settings& settings, const std::vector<Box2>& boxes)
{
    return fullestLeafOf(indexOf(settings, boxes));
}

} // namespace

class GridRootsTest : public QObject {
    Q_OBJECT

private slots:
    void quadtreeOfFloats() { wanderUnderEachSetting<2, float>(); }
    void octreeOfFloats() { wanderUnderEachSetting<3, float>(); }
    void quadtreeOfDoubles() { wanderUnderEachSetting<2, double>(); }
    void octreeOfDoubles() { wanderUnderEachSetting<3, double>(); }
    void quadtreeOfFixed() { wanderUnderEachSetting<2, Fixed>(); }
    void octreeOfFixed() { wanderUnderEachSetting<3, Fixed>(); }

    void theSearchedLeavesStaySmallWhereverTheCrowdIs()
    {
        Random random(1);
        const auto crowd = [&](Vec<2, int> corner) { return crowdAt<2, float>(random, 10'000, corner, 250); };
        const Box2 world = cubeAt<2, float>({}, worldSide);
        QVERIFY(fullestLeafOf({world}, crowd({})) < 300);
        QVERIFY(fullestLeafOf({world}, crowd({-2000, 0})) < 300);
        QVERIFY(fullestLeafOf({world}, crowd({900, 900})) < 300);
        QVERIFY(fullestLeafOf({}, crowd({-7'000'000, 900})) < 300);
        QVERIFY(fullestLeafOf({cubeAt<2, float>({}, 1e6F)}, crowd({})) < 300);
        QVERIFY(fullestLeafOf({cubeAt<2, float>({}, 1e12F)}, crowd({})) < 300);
        QVERIFY(fullestLeafOf({world, 0}, crowd({})) < 2100);

        // A root around these as well would leave all the others on one step.
        std::vector<Box2> withStrays = crowd({900, 900});
        std::fill_n(withStrays.begin(), 1000, cubeAt<2, float>({1e30F, 0}, 0));
        QVERIFY(fullestLeafOf({}, withStrays) < 1100);
    }

    void aGridWithNoWorldFollowsARunner()
    {
        Random random(2);
        auto boxes = crowdAt<2, float>(random, 1000, {}, 200);
        Grid2 grid({.cellLimit = 16});
        QCOMPARE(grid.status(), Status::Ok);
        insertAll(grid, boxes);
        int rootChanges = 0;
        for (int frame = 0; frame < 400; ++frame) {
            const Box2 before = grid.world();
            for (Box2& box : boxes)
                box = {box.min + Vec2{5, 0}, box.max + Vec2{5, 0}};
            QCOMPARE(grid.moveAll(boxes), Status::Ok);
            const Box2 root = grid.world();
            rootChanges += static_cast<int>(root != before);
            QVERIFY(std::ranges::count_if(boxes, [&](const Box2& box) { return overlaps(box, root); }) > 750);
            QVERIFY(root.max.x - root.min.x < 1000);
        }
        QVERIFY(rootChanges < 25);
        QCOMPARE(grid.counts().outside, 0U);
        QVERIFY(grid.counts().leaves > 60);
    }

    void aGridWithNoWorldTakesTheLargestCoordinates()
    {
        const auto tryAt = []<class Scalar>(Scalar far) {
            for (const auto& boxes : std::vector<std::vector<Box<2, Scalar>>>{
                     {{{far, far}, {far, far}}, {{far, far}, {far, far}}},
                     {{{-far, -far}, {far, far}}, {{-far, 0}, {-far, 1}}, {{far, 0}, {far, 1}}},
                     {{}, {}}}) {
                Grid<2, Scalar> grid({.cellLimit = 1});
                insertAll(grid, boxes);
                compareAnswers(grid, boxes, 0);
            }
        };
        tryAt(std::numeric_limits<float>::max());
        tryAt(std::numeric_limits<double>::max());
        tryAt(fixedLimit);
    }

    void theCapsAreForTheCellsOfTheSetting()
    {
        Random random(3);
        Grid2 crowded({.world = cubeAt<2, float>({}, worldSide), .maxDepth = 1, .maxCells = 5});
        insertAll(crowded, crowdAt<2, float>(random, 10'000, {}, 250));
        QCOMPARE(crowded.update(), Status::Ok);
        QCOMPARE(crowded.counts().cells, 5U);

        // Past a corner, the setting splits down to its depth, while the search needs few cells.
        Grid2 away({.world = cubeAt<2, float>({}, worldSide), .maxDepth = 16, .maxCells = 40});
        insertAll(away, crowdAt<2, float>(random, 300, {900, 900}, 250));
        QCOMPARE(away.counts().status, Status::TooManyCells);

        // The root that follows these is larger than the world, and would have more levels.
        Grid2 shallow({.world = cubeAt<2, float>({}, worldSide), .maxDepth = 1, .maxCells = 5});
        insertAll(shallow, crowdAt<2, float>(random, 1000, {900, 900}, 1000));
        QCOMPARE(shallow.update(), Status::Ok);
        QCOMPARE(shallow.counts().status, Status::Ok);
    }

    void crowdsSplitAgainOnceACapLeavesRoom()
    {
        Random random(5);
        const Box2 world = cubeAt<2, float>({}, worldSide);
        const auto crowd = crowdAt<2, float>(random, 10'000, {}, 250);
        std::vector<Box2> withLarge = crowd;
        withLarge.resize(11'000, world);
        Index index = indexOf({.world = world, .maxDepth = 0, .maxEntries = 15'000}, withLarge);
        const auto playFrames = [&](int frames) {
            for (int frame = 0; frame < frames; ++frame) {
                index.move(detail::PortableKernel(), 0, std::span(crowd));
                index.settle();
                QCOMPARE(index.tree().shapeStatus(), Status::Ok);
            }
        };
        playFrames(5);
        QCOMPARE(fullestLeafOf(index), withLarge.size());
        for (Id id = 10'000; id < withLarge.size(); ++id)
            index.remove(id);
        playFrames(5);
        QVERIFY(fullestLeafOf(index) < 2100);
    }

    void theFirstOfSeveralThreadsBuildsTheTree()
    {
        Random random(4);
        const auto boxes = crowdAt<2, float>(random, 3000, {900, 0}, 250);
        const auto wanted =
            std::ranges::count_if(boxes, [&](const Box2& box) { return overlaps(box, boxes[0]); });
        Grid2 grid({cubeAt<2, float>({}, worldSide)});
        insertAll(grid, boxes);
        const auto ask = [&shared = std::as_const(grid), &boxes](bool copies) {
            std::vector<Id> ids;
            std::ignore = copies ? Grid2(shared).queryBox(boxes[0], ids) : shared.queryBox(boxes[0], ids);
            return std::pair(std::ssize(ids), shared.contains(7) && shared.counts().cells > 1);
        };
        std::array answers{std::async(std::launch::async, ask, false),
                           std::async(std::launch::async, ask, true),
                           std::async(std::launch::async, ask, false)};
        for (auto& answer : answers)
            QVERIFY(answer.get() == std::pair(wanted, true));
    }
};

GRIDTUNE_TEST(GridRootsTest)

} // namespace gridtune::test::core_grid_roots

#include "grid_roots_test.moc"
