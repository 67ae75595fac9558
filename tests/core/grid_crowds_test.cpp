// The grid's fast paths need many objects: large leaves, remembered pairs, and tables for batches.

#include "tests/support/support.hpp"

#include <gridtune/grid.hpp>

#include <optional>

namespace gridtune::test::core_grid_crowds {
namespace {

/// Where the boxes are, and of what shape. All but the first overfill a leaf, or are finer than its steps.
enum class Layout {
    Scattered,
    Town,     ///< Small boxes, and a few far away.
    Towns,    ///< Several, each much smaller than the gaps between them.
    Points,   ///< Many on the same spot, and all on a few lines.
    Walls,    ///< Along x, among small boxes.
    Lattice,  ///< Walls along each axis, in a layer that does not collide with itself, among small boxes.
    Pile,     ///< Most overlap, so that no plane divides them, but few of those collide.
    Extremes, ///< A town, among boxes that reach as far as numbers do.
};

/// A grid whose objects come, go, move and rest, beside a plain list of them.
template <int Dim, class Scalar>
class Crowd {
public:
    using G = Grid<Dim, Scalar>;
    using Box = G::Box;

    explicit Crowd(std::uint32_t seed, Layout layout = Layout::Scattered)
        : m_layout(layout),
          m_idCount(layout == Layout::Scattered ? 700 : 2600),
          m_random(seed),
          m_grid(layout == Layout::Scattered ? settingsFor(seed) : crowdedSettingsFor(seed))
    {
    }

    void runCrowded()
    {
        advance(100);
        comparePairs();
        // Once a search has seen that most objects are still, the next leaves those out.
        QCOMPARE(m_grid.findPairs(m_pairs), Status::Ok);
        advance(25);
        comparePairs();
        compareBatch(200);
    }

    void run()
    {
        // Out of 100: how many of the ids may move. The same ones do from frame to frame, mostly.
        for (const int moving : {100, 0, 0, 10, 10, 10, 30, 10, 100, 100, 5, 0, 5}) {
            advance(moving);
            comparePairs();
            if (QTest::currentTestFailed())
                return;
        }
        QVERIFY(m_grid.selfCheck());
        compareBatch(2000);
        for (Id id = 40; id < m_idCount; ++id)
            leave(id);
        compareBatch(1500);
        comparePairs();
    }

private:
    static constexpr int side = Dim == 2 ? 40 : 16;

    static G::Settings settingsFor(std::uint32_t seed)
    {
        typename G::Settings settings{.maxDepth = 16, .cellLimit = std::array{20, 250, 1000}[seed % 3]};
        // In the vast world a step is as long as an object. The small one leaves most objects outside.
        const int worldSide = std::array{side, 50'000, side / 4, 3000}[seed % 4];
        for (int axis = 0; axis < Dim; ++axis)
            settings.world.max[axis] = static_cast<Scalar>(worldSide);
        if (seed % 5 < 2)
            settings.layers.set(0, 0, false).set(1, 31, false);
        return settings;
    }

    G::Settings crowdedSettingsFor(std::uint32_t seed) const
    {
        // The objects are in one cell that may not split, in a few steps, in one, or past a corner.
        typename G::Settings settings;
        const int worldSide = std::array{side, 1'000'000, 1'000'000'000, 1}[seed % 4];
        for (int axis = 0; axis < Dim; ++axis)
            settings.world.max[axis] = static_cast<Scalar>(worldSide);
        if (seed % 2 == 0)
            settings.maxCells = 1;
        if (seed % 3 == 0 || m_layout == Layout::Lattice || m_layout == Layout::Pile)
            settings.layers.set(0, 0, false).set(1, 31, false);
        return settings;
    }

    /// In sixteenths, so that many boxes just touch.
    Scalar lengthBelow(int end) { return static_cast<Scalar>(m_random.below(16 * end)) / 16; }

    Box boxUnder(int largest)
    {
        Box result;
        for (int axis = 0; axis < Dim; ++axis) {
            result.min[axis] = lengthBelow(side);
            result.max[axis] = result.min[axis] + lengthBelow(largest);
        }
        return result;
    }

    /// Thin, and along `axis` half as long as the town or more.
    Box wallAlong(int axis)
    {
        Box wall = boxUnder(1);
        wall.max = wall.min + (wall.max - wall.min) * (Scalar(1) / 16);
        wall.min[axis] = lengthBelow(side / 4);
        wall.max[axis] = side - lengthBelow(side / 4);
        return wall;
    }

    static Box shifted(Box box, std::uint32_t axis, std::uint32_t distance)
    {
        typename G::Vec step;
        step[static_cast<int>(axis % Dim)] = static_cast<Scalar>(distance);
        return {box.min + step, box.max + step};
    }

    static Scalar largestCoordinate()
    {
        if constexpr (std::same_as<Scalar, Fixed>)
            return fixedLimit - 100;
        else
            return std::numeric_limits<Scalar>::max();
    }

    Box box(Layer layer)
    {
        const std::uint32_t kind = m_random.below(60);
        Box result = boxUnder(kind == 0 ? side : 2);
        const int axis = static_cast<int>(m_random.below(Dim));
        switch (m_layout) {
        case Layout::Scattered:
            return result;
        case Layout::Town:
            return kind == 1 ? shifted(result, axis, 900'000) : result;
        case Layout::Towns:
            return shifted(shifted(result, 0, kind % 3 * 400'000), 1, kind % 2 * 900'000);
        case Layout::Points:
            result.min[0] = static_cast<Scalar>(kind % 3);
            result.min[1] = static_cast<Scalar>(m_random.below(side));
            return {result.min, result.min};
        case Layout::Walls:
            return kind < 50 ? wallAlong(0) : result;
        case Layout::Lattice:
            return layer == 0 ? wallAlong(axis) : result;
        case Layout::Pile:
            return layer == 0 ? Box{result.min * (Scalar(-1) / 16), result.max * (Scalar(1) / 16)} : result;
        case Layout::Extremes:
            if (kind == 1 || kind == 2)
                result.min[axis] = -largestCoordinate();
            if (kind == 2 || kind == 3)
                result.max[axis] = largestCoordinate();
            if (kind > 55)
                result.min[axis] = result.max[axis] = largestCoordinate();
        }
        return result;
    }

    Layer anyOfTheLayers()
    {
        const bool isMostlyOne = m_layout == Layout::Lattice || m_layout == Layout::Pile;
        return isMostlyOne && m_random.below(8) != 0 ? 0 : std::array<Layer, 3>{0, 1, 31}[m_random.below(3)];
    }

    void leave(Id id)
    {
        if (std::exchange(m_layers[id], std::nullopt))
            QCOMPARE(m_grid.remove(id), Status::Ok);
    }

    void arrive(Id id)
    {
        m_layers[id] = anyOfTheLayers();
        m_boxes[id] = box(*m_layers[id]);
        QCOMPARE(m_grid.insert(id, m_boxes[id], *m_layers[id]), Status::Ok);
    }

    void advance(int moving)
    {
        const bool atOnce = m_random.below(2) == 0;
        for (Id id = 0; id < m_idCount; ++id) {
            if (std::cmp_greater_equal(id * 37 % 100, moving))
                continue;
            if (m_random.below(20) == 0)
                leave(id);
            if (!m_layers[id] && m_random.below(8) != 0)
                arrive(id);
            typename G::Vec step;
            step[static_cast<int>(m_random.below(Dim))] = lengthBelow(1) - Scalar(15) / 32;
            m_boxes[id] = {m_boxes[id].min + step, m_boxes[id].max + step};
            if (!atOnce && m_layers[id])
                QCOMPARE(m_grid.move(id, m_boxes[id]), Status::Ok);
        }
        if (atOnce)
            QCOMPARE(m_grid.moveAll(m_boxes), Status::Ok);
        // Resting objects too, whose pairs are remembered.
        for (Id id = m_random.below(30); id < m_idCount; id += 30) {
            if (m_layers[id])
                QCOMPARE(m_grid.setLayer(id, m_layers[id].emplace(anyOfTheLayers())), Status::Ok);
        }
    }

    bool collides(const Box& asking, Layer layer, Id id) const
    {
        return m_layers[id] && m_matrix.collides(layer, *m_layers[id]) && overlaps(asking, m_boxes[id]);
    }

    void comparePairs()
    {
        std::vector<Pair> wanted;
        std::vector<Id> ids;
        for (Id id = 0; id < m_idCount; ++id) {
            if (m_layers[id])
                ids.push_back(id);
        }
        // To try every pair of so many would take too long.
        std::ranges::sort(ids, {}, [&](Id id) { return m_boxes[id].min[1]; });
        for (auto a = ids.begin(); a != ids.end(); ++a) {
            for (auto b = a + 1; b != ids.end() && m_boxes[*b].min[1] <= m_boxes[*a].max[1]; ++b) {
                if (collides(m_boxes[*a], *m_layers[*a], *b))
                    wanted.push_back({std::min(*a, *b), std::max(*a, *b)});
            }
        }
        std::ranges::sort(wanted);
        QCOMPARE(m_grid.findPairs(m_pairs, Order::Sorted), Status::Ok);
        QCOMPARE(m_pairs, wanted);
    }

    void compareBatch(std::uint32_t count)
    {
        const Layer layer = m_random.below(2) == 0 ? anyLayer : 1;
        std::vector<Box> boxes;
        std::vector<Hit> wanted;
        for (std::uint32_t query = 0; query < count; ++query) {
            // Some are the boxes of objects, so that even points are hit.
            boxes.push_back(query % 5 == 0 ? m_boxes[query % m_idCount] : box(query % 4));
            for (Id id = 0; id < m_idCount; ++id) {
                if (collides(boxes.back(), layer, id))
                    wanted.push_back({query, id});
            }
        }
        QVERIFY(!wanted.empty());
        QCOMPARE(m_grid.queryAll(boxes, m_hits, Order::Sorted, layer), Status::Ok);
        QCOMPARE(m_hits, wanted);
    }

    Layout m_layout;
    Id m_idCount;
    Random m_random;
    G m_grid;
    LayerMatrix m_matrix = m_grid.settings().layers;
    std::vector<Box> m_boxes = std::vector<Box>(m_idCount);
    std::vector<std::optional<Layer>> m_layers =
        std::vector<std::optional<Layer>>(m_idCount); ///< Of those in the grid.
    std::vector<Pair> m_pairs;
    std::vector<Hit> m_hits;
};

template <int Dim, class Scalar>
void runCrowds(std::uint32_t firstSeed, std::uint32_t seeds)
{
    for (std::uint32_t seed = firstSeed; seed < firstSeed + seeds; ++seed) {
        Crowd<Dim, Scalar>(seed).run();
        if (QTest::currentTestFailed()) {
            qInfo("seed %u", seed);
            return;
        }
    }
}

/// Each type takes the layouts in other worlds.
template <int Dim, class Scalar>
void runCrowded(Layout layout, std::uint32_t seed)
{
    if (!QTest::currentTestFailed())
        Crowd<Dim, Scalar>(seed + static_cast<std::uint32_t>(layout), layout).runCrowded();
}

/// Ids 0 and 1 overlap, as do 2 and 3. It has been searched until it remembers both pairs.
Grid2 restingGrid()
{
    Grid2 grid({.world = {{0, 0}, {64, 64}}});
    std::vector<Pair> pairs;
    bool done = true;
    for (Id id = 0; id < 4; ++id) {
        const float x = id < 2 ? 1 : 30;
        done &= grid.insert(id, {{x, 1}, {x + 1, 2}}, id / 2) == Status::Ok;
    }
    for (int frame = 0; frame < 3; ++frame)
        done &= grid.findPairs(pairs) == Status::Ok;
    if (!done)
        qFatal("the grid refused a call");
    return grid;
}

} // namespace

class GridCrowdsTest : public QObject {
    Q_OBJECT

private slots:
    void quadtreeEqualsBruteForce() { runCrowds<2, float>(0, 12); }
    void octreeEqualsBruteForce() { runCrowds<3, float>(0, 4); }
    void quadtreeOfDoubles() { runCrowds<2, double>(4, 2); }
    void octreeOfDoubles() { runCrowds<3, double>(7, 1); }
    void quadtreeOfFixed() { runCrowds<2, Fixed>(8, 2); }
    void octreeOfFixed() { runCrowds<3, Fixed>(4, 2); }

    void crowdedLeavesEqualBruteForce_data()
    {
        QTest::addColumn<Layout>("layout");
        QTest::newRow("town") << Layout::Town;
        QTest::newRow("towns") << Layout::Towns;
        QTest::newRow("points") << Layout::Points;
        QTest::newRow("walls") << Layout::Walls;
        QTest::newRow("lattice") << Layout::Lattice;
        QTest::newRow("pile") << Layout::Pile;
        QTest::newRow("extremes") << Layout::Extremes;
    }

    void crowdedLeavesEqualBruteForce()
    {
        QFETCH(const Layout, layout);
        runCrowded<2, float>(layout, 0);
        runCrowded<2, double>(layout, 1);
        runCrowded<2, Fixed>(layout, 2);
        runCrowded<3, float>(layout, 3);
        runCrowded<3, double>(layout, 4);
        runCrowded<3, Fixed>(layout, 5);
    }

    /// No plane divides it, so it is searched in halves.
    void aHugePileHasEachPairOnce()
    {
        constexpr Id count = 2100;
        Grid2 grid({.world = {{0, 0}, {64, 64}}});
        for (Id id = 0; id < count; ++id)
            QCOMPARE(grid.insert(id, {{1, 1}, {2, 2}}), Status::Ok);
        std::vector<Pair> pairs;
        QCOMPARE(grid.findPairs(pairs), Status::Ok);
        QCOMPARE(pairs.size(), count * (count - 1) / 2);
        std::vector<bool> seen(std::size_t{count} * count);
        for (const auto [a, b] : pairs) {
            if (a >= b || seen[a * count + b])
                QFAIL("a pair came twice, or the wrong way round");
            seen[a * count + b] = true;
        }
    }

    void rememberedPairsFollowNewSettings()
    {
        Grid2 grid = restingGrid();
        std::vector<Pair> pairs;
        Grid2::Settings settings = grid.settings();
        settings.layers.set(1, 1, false);
        QCOMPARE(grid.setSettings(settings), Status::Ok);
        QCOMPARE(grid.findPairs(pairs), Status::Ok);
        QCOMPARE(pairs, (std::vector<Pair>{{0, 1}}));
    }

    void rememberedPairsCountTowardMaxPairs()
    {
        Grid2 grid = restingGrid();
        std::vector<Pair> pairs;
        Grid2::Settings settings = grid.settings();
        settings.maxPairs = 2;
        QCOMPARE(grid.setSettings(settings), Status::Ok);
        QCOMPARE(grid.findPairs(pairs), Status::Ok);
        QCOMPARE(grid.insert(4, {{1, 1}, {1, 1}}), Status::Ok);
        QCOMPARE(grid.findPairs(pairs), Status::TooManyPairs);
        QCOMPARE(pairs.size(), 2U);
        QCOMPARE(grid.remove(4), Status::Ok);
        QCOMPARE(grid.findPairs(pairs, Order::Sorted), Status::Ok);
        QCOMPARE(pairs, (std::vector<Pair>{{0, 1}, {2, 3}}));
    }

    void aMoveSmallerThanAStepEndsAPair()
    {
        Grid2 grid({.world = {{0, 0}, {1e6, 1e6}}});
        std::vector<Pair> pairs;
        QCOMPARE(grid.insert(0, {{1, 1}, {2, 2}}), Status::Ok);
        QCOMPARE(grid.insert(1, {{2, 1}, {3, 2}}), Status::Ok);
        for (int frame = 0; frame < 3; ++frame) {
            QCOMPARE(grid.findPairs(pairs), Status::Ok);
            QCOMPARE(pairs.size(), 1U);
        }
        QCOMPARE(grid.move(1, {{2.001F, 1}, {3, 2}}), Status::Ok);
        QCOMPARE(grid.findPairs(pairs), Status::Ok);
        QVERIFY(pairs.empty());
    }

    void aRefusedBatchLeavesNoHits()
    {
        std::vector<Hit> hits{{1, 2}};
        QCOMPARE(restingGrid().queryAll(std::vector<Box2>{{{2, 2}, {1, 1}}}, hits), Status::BadBox);
        QVERIFY(hits.empty());
    }
};

GRIDTUNE_TEST(GridCrowdsTest)

} // namespace gridtune::test::core_grid_crowds

#include "grid_crowds_test.moc"
