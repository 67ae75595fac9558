// The grid's fast paths need many objects: large leaves, remembered pairs, and tables for batches.

#include "tests/support/support.hpp"

#include <gridtune/grid.hpp>

#include <optional>

namespace gridtune::test::core_grid_crowds {
namespace {

/// A grid whose objects come, go, move and rest, beside a plain list of them.
template <int Dim, class Scalar>
class Crowd {
public:
    using G = Grid<Dim, Scalar>;
    using Box = G::Box;

    explicit Crowd(std::uint32_t seed) : m_random(seed), m_grid(settingsFor(seed)) {}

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
        for (Id id = 40; id < idCount; ++id)
            leave(id);
        compareBatch(1500);
        comparePairs();
    }

private:
    static constexpr Id idCount = 700;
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

    /// In sixteenths, so that many boxes just touch.
    Scalar lengthBelow(int end) { return static_cast<Scalar>(m_random.below(16 * end)) / 16; }

    Box box()
    {
        const int largest = m_random.below(60) == 0 ? side : 2;
        Box result;
        for (int axis = 0; axis < Dim; ++axis) {
            result.min[axis] = lengthBelow(side);
            result.max[axis] = result.min[axis] + lengthBelow(largest);
        }
        return result;
    }

    Layer anyOfTheLayers() { return std::array<Layer, 3>{0, 1, 31}[m_random.below(3)]; }

    void leave(Id id)
    {
        if (std::exchange(m_layers[id], std::nullopt))
            QCOMPARE(m_grid.remove(id), Status::Ok);
    }

    void arrive(Id id)
    {
        m_layers[id] = anyOfTheLayers();
        m_boxes[id] = box();
        QCOMPARE(m_grid.insert(id, m_boxes[id], *m_layers[id]), Status::Ok);
    }

    void advance(int moving)
    {
        const bool atOnce = m_random.below(2) == 0;
        for (Id id = 0; id < idCount; ++id) {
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
        for (Id id = m_random.below(30); id < idCount; id += 30) {
            if (m_layers[id])
                QCOMPARE(m_grid.setLayer(id, m_layers[id].emplace(anyOfTheLayers())), Status::Ok);
        }
    }

    bool collides(const Box& asking, Layer layer, Id id) const
    {
        return m_layers[id] && overlaps(asking, m_boxes[id]) &&
               m_grid.settings().layers.collides(layer, *m_layers[id]);
    }

    void comparePairs()
    {
        std::vector<Pair> wanted;
        for (Id a = 0; a < idCount; ++a) {
            for (Id b = a + 1; b < idCount && m_layers[a]; ++b) {
                if (collides(m_boxes[a], *m_layers[a], b))
                    wanted.push_back({a, b});
            }
        }
        QCOMPARE(m_grid.findPairs(m_pairs, Order::Sorted), Status::Ok);
        QCOMPARE(m_pairs, wanted);
    }

    void compareBatch(std::uint32_t count)
    {
        const Layer layer = m_random.below(2) == 0 ? anyLayer : 1;
        std::vector<Box> boxes;
        std::vector<Hit> wanted;
        for (std::uint32_t query = 0; query < count; ++query) {
            boxes.push_back(box());
            for (Id id = 0; id < idCount; ++id) {
                if (collides(boxes.back(), layer, id))
                    wanted.push_back({query, id});
            }
        }
        QVERIFY(!wanted.empty());
        QCOMPARE(m_grid.queryAll(boxes, m_hits, Order::Sorted, layer), Status::Ok);
        QCOMPARE(m_hits, wanted);
    }

    Random m_random;
    G m_grid;
    std::vector<Box> m_boxes = std::vector<Box>(idCount);
    std::vector<std::optional<Layer>> m_layers =
        std::vector<std::optional<Layer>>(idCount); ///< Of those in the grid.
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
