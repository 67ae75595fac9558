#include "tests/support/support.hpp"

#include <gridtune/grid.hpp>

#include <future>
#include <limits>

namespace gridtune::test::core_grid_calls {
namespace {

constexpr Box2 world{{0, 0}, {64, 64}};
constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();

Box2 dot(float x, float y)
{
    return {{x, y}, {x, y}};
}

/// The boxes get the ids 0, 1 and so on.
Grid2 gridOf(const Grid2::Settings& settings, const std::vector<Box2>& boxes)
{
    Grid2 grid(settings);
    for (Id id = 0; id < boxes.size(); ++id) {
        if (grid.insert(id, boxes[id]) != Status::Ok)
            qFatal("box %u was refused", id);
    }
    return grid;
}

std::size_t cellsAfterUpdate(Grid2& grid)
{
    return grid.update() == Status::Ok ? grid.counts().cells : 0;
}

std::vector<Pair> pairsOf(Grid2& grid)
{
    std::vector<Pair> pairs;
    return grid.findPairs(pairs, Order::Sorted) == Status::Ok ? pairs : std::vector<Pair>{{9, 9}};
}

} // namespace

class GridCallsTest : public QObject {
    Q_OBJECT

private slots:
    void splitsAboveTheLimitAndMergesAtIt()
    {
        Grid2 grid = gridOf({world, 4, 2}, {dot(1, 1), dot(60, 1)});
        QCOMPARE(cellsAfterUpdate(grid), 1U);
        QCOMPARE(grid.insert(2, dot(1, 60)), Status::Ok);
        QCOMPARE(cellsAfterUpdate(grid), 5U);
        QCOMPARE(grid.remove(0), Status::Ok);
        QCOMPARE(cellsAfterUpdate(grid), 1U);
    }

    void countsTheTree()
    {
        Grid2 grid = gridOf({world, 2, 2}, {dot(1, 1), dot(2, 2), dot(3, 3), {{0, 0}, {40, 4}}});
        QCOMPARE(grid.update(), Status::Ok);
        const Counts counts = grid.counts();
        QCOMPARE(counts.objects, 4U);
        QCOMPARE(counts.cells, 9U);
        QCOMPARE(counts.leaves, 7U);
        QCOMPARE(counts.depth, 2);
        QCOMPARE(counts.entries, 6U);
        QCOMPARE(counts.tooLarge, 1U);
        QCOMPARE(counts.tests, 6U);
        QCOMPARE(grid.countTests(std::vector<Box2>{{{0, 0}, {20, 1}}}), 5U);
    }

    void aPointOnALineIsInTheUpperCellAtAnyWidth()
    {
        for (int width = 2; width < 2000; width += 2) {
            const auto side = static_cast<float>(width);
            Grid2 grid = gridOf({{{0, 0}, {side, 1}}, 1, 1}, {dot(side / 2, 0), dot(side / 2, 0)});
            QCOMPARE(grid.update(), Status::Ok);
            grid.forEachCell([](const Grid2::Cell& cell) {
                QCOMPARE(cell.objects, cell.index == (Vec<2, int>{1, 0}) ? 2U : 0U);
            });
        }
    }

    void largeBoxesOnOneSpotStopCounting()
    {
        Grid2 grid = gridOf({world, 12, 1}, std::vector<Box2>(16, {{1, 1}, {63, 63}}));
        QCOMPARE(cellsAfterUpdate(grid), 21U);
        QCOMPARE(pairsOf(grid).size(), 120U);
    }

    void refusedEditsChangeNothing()
    {
        Grid2 grid = gridOf({.world = world, .maxIds = 10}, {dot(1, 1), dot(1, 1)});
        for (const Box2& bad :
             {dot(notANumber, 1), Box2{{2, 0}, {1, 1}}, dot(1, std::numeric_limits<float>::infinity())}) {
            QVERIFY(Grid2::accepts(world) && !Grid2::accepts(bad));
            QCOMPARE(grid.insert(2, bad), Status::BadBox);
            QCOMPARE(grid.move(0, bad), Status::BadBox);
            QCOMPARE(grid.moveAll(std::vector{dot(9, 9), bad}), Status::BadBox);
        }
        QCOMPARE(grid.insert(1, dot(5, 5)), Status::IdInUse);
        QCOMPARE(grid.insert(10, dot(1, 1)), Status::IdTooLarge);
        QCOMPARE(grid.insert(2, dot(1, 1), 32), Status::BadLayer);
        QCOMPARE(grid.move(2, dot(1, 1)), Status::UnknownId);
        QCOMPARE(grid.remove(1000), Status::UnknownId);
        QCOMPARE(grid.setSettings({world, 17}), Status::BadMaxDepth);
        QCOMPARE(grid.setSettings({.world = world, .maxIds = 1}), Status::BadMaxIds);
        QCOMPARE(grid.settings().maxDepth, 10);
        QCOMPARE(pairsOf(grid), (std::vector<Pair>{{0, 1}}));
        QVERIFY(grid.selfCheck());
    }

    void moveAllSkipsUnusedIds()
    {
        Grid2 grid = gridOf({world}, {dot(1, 1), dot(2, 2), dot(3, 3)});
        QCOMPARE(grid.remove(1), Status::Ok);
        QCOMPARE(grid.moveAll(std::vector{dot(3, 3), dot(notANumber, 0)}), Status::Ok);
        QCOMPARE(pairsOf(grid), (std::vector<Pair>{{0, 2}}));
    }

    void badQueriesAreRefused()
    {
        Grid2 grid = gridOf({world}, {world});
        std::vector<Id> ids{5};
        std::vector<Hit> hits;
        std::vector<Grid2::RayHit> rayHits;
        QCOMPARE(grid.queryPoint({notANumber, 0}, ids), Status::BadBox);
        QVERIFY(ids.empty());
        QCOMPARE(grid.querySphere({{1, 1}, -1}, ids), Status::BadBox);
        QCOMPARE(grid.queryBox(world, ids, 32), Status::BadLayer);
        QCOMPARE(grid.queryRay({{0, 0}, {notANumber, 0}}, rayHits), Status::BadBox);
        QCOMPARE(grid.queryAll(std::vector{world, dot(0, notANumber)}, hits), Status::BadBox);
    }

    void aRayReportsWhereItEnters()
    {
        const Grid2 grid = gridOf({world}, {{{30, 0}, {31, 9}}, {{10, 0}, {11, 9}}, {{50, 0}, {51, 9}}});
        std::vector<Grid2::RayHit> hits;
        QCOMPARE(grid.queryRay({{0, 1}, {40, 1}}, hits), Status::Ok);
        QCOMPARE(hits.size(), 2U);
        QCOMPARE(std::pair(hits[0].id, hits[0].fraction), std::pair(1U, 0.25F));
        QCOMPARE(std::pair(hits[1].id, hits[1].fraction), std::pair(0U, 0.75F));
    }

    void badSettingsLeaveAnUnsplitGridThatWorks()
    {
        const std::vector<std::pair<Grid2::Settings, Status>> cases{
            {{{{9, 0}, {0, 9}}, 4, 1}, Status::BadWorld},
            {{dot(1, 1), 4, 1}, Status::BadWorld},
            {{dot(notANumber, 1), 4, 1}, Status::BadWorld},
            {{world, -1, 1}, Status::BadMaxDepth},
            {{world, 4, 0}, Status::BadCellLimit}};
        for (const auto& [settings, status] : cases) {
            Grid2 grid = gridOf(settings, {dot(1, 1), dot(1, 1), dot(60, 60)});
            QCOMPARE(grid.status(), status);
            QCOMPARE(pairsOf(grid), (std::vector<Pair>{{0, 1}}));
            QCOMPARE(grid.counts().cells, 1U);
            QCOMPARE(grid.setSettings({world, 1, 1}), Status::Ok);
            QCOMPARE(grid.status(), Status::Ok);
            QCOMPARE(cellsAfterUpdate(grid), 5U);
        }
    }

    void outputStopsAtMaxPairs()
    {
        const std::vector<Box2> pile(100, dot(1, 1));
        std::vector<Pair> pairs;
        std::vector<Hit> hits;
        QCOMPARE(gridOf({.world = world, .maxPairs = 4950}, pile).findPairs(pairs), Status::Ok);
        QCOMPARE(gridOf({.world = world, .maxPairs = 4949}, pile).findPairs(pairs), Status::TooManyPairs);
        QCOMPARE(pairs.size(), 4949U);
        QCOMPARE(gridOf({.world = world, .maxPairs = 150}, pile).queryAll(pile, hits), Status::TooManyPairs);
        QCOMPARE(hits.size(), 150U);
    }

    void splittingStopsAtMaxCellsAndLosesNothing()
    {
        Grid2 grid =
            gridOf({.world = world, .maxDepth = 16, .cellLimit = 1, .maxCells = 20}, {dot(1, 1), dot(1, 1)});
        std::vector<Pair> pairs;
        QCOMPARE(grid.findPairs(pairs), Status::Ok);
        QCOMPARE(grid.update(), Status::TooManyCells);
        QCOMPARE(pairs.size(), 1U);
        QCOMPARE(grid.counts().cells, 17U);
        QCOMPARE(grid.remove(1), Status::Ok);
        QCOMPARE(cellsAfterUpdate(grid), 1U);
    }

    void largeBoxesEnteringAFineTreeStayUnderMaxEntries()
    {
        Grid2 grid = gridOf({.world = world, .maxDepth = 16, .cellLimit = 1, .maxEntries = 100},
                            {dot(1, 1), dot(1, 1)});
        QCOMPARE(grid.update(), Status::Ok);
        for (Id id = 2; id < 8; ++id) {
            QCOMPARE(grid.insert(id, world), Status::Ok);
            QVERIFY(grid.counts().entries <= 100);
        }
        std::vector<Pair> pairs;
        QCOMPARE(grid.findPairs(pairs), Status::Ok);
        QCOMPARE(grid.update(), Status::TooManyEntries);
        QCOMPARE(pairs.size(), 28U);
        QVERIFY(grid.counts().entries <= 100);
        QVERIFY(grid.selfCheck());
    }

    void aQueryAsksAsALayerOrForSome()
    {
        Grid2 grid({.world = world, .layers = LayerMatrix::none().set(0, 1)});
        for (Id id = 0; id < 3; ++id)
            QCOMPARE(grid.insert(id, world, id), Status::Ok);
        std::vector<Id> ids;
        std::vector<Hit> hits;
        std::vector<Grid2::RayHit> rayHits;
        QCOMPARE(grid.queryBox(world, ids, 1), Status::Ok);
        QCOMPARE(ids, std::vector<Id>{0});
        QCOMPARE(grid.queryPoint({}, ids, LayerFilter::only({1})), Status::Ok);
        QCOMPARE(ids, std::vector<Id>{1});
        QCOMPARE(grid.querySphere({}, ids, LayerFilter::only({2, 31})), Status::Ok);
        QCOMPARE(ids, std::vector<Id>{2});
        QCOMPARE(grid.queryRay({}, rayHits, LayerFilter::only({2})), Status::Ok);
        QCOMPARE(rayHits, (std::vector<Grid2::RayHit>{{2, 0}}));
        QCOMPARE(grid.queryAll({&world, 1}, hits, Order::Sorted, LayerFilter::only({0, 2})), Status::Ok);
        QCOMPARE(hits, (std::vector<Hit>{{0, 0}, {0, 2}}));
        QCOMPARE(grid.queryBox(world, ids, LayerFilter::only({0, anyLayer})), Status::BadLayer);
    }

    void itGivesBackWhatItHoldsUntilItIsCleared()
    {
        Grid2 grid = gridOf({world, 4, 1}, {dot(1, 1), dot(60, 60)});
        QCOMPARE(grid.move(1, dot(50, 9)), Status::Ok);
        QCOMPARE(grid.setLayer(1, 31), Status::Ok);
        QCOMPARE(grid.setLayer(1, 32), Status::BadLayer);
        QCOMPARE(grid.setLayer(2, 0), Status::UnknownId);
        QCOMPARE(grid.boxOf(1), dot(50, 9));
        QCOMPARE(grid.layerOf(1), 31U);
        QCOMPARE(cellsAfterUpdate(grid), 5U);

        grid.clear();
        QVERIFY(!grid.boxOf(1) && !grid.layerOf(1));
        QCOMPARE(cellsAfterUpdate(grid), 1U);
        QCOMPARE(grid.settings(), (Grid2::Settings{world, 4, 1}));
        QCOMPARE(grid.insert(1, world), Status::Ok);
    }

    void constQueriesRunOnSeveralThreadsAtOnce()
    {
        std::vector<Box2> dots(64);
        for (int x = 0; x < 64; ++x)
            dots[x] = dot(static_cast<float>(x), 9);
        Grid2 grid = gridOf({world, 6, 2}, dots);
        QVERIFY(cellsAfterUpdate(grid) > 1);
        // The first query to come takes this edit into the tree.
        QCOMPARE(grid.move(0, dot(63, 9)), Status::Ok);

        const auto ask = [&shared = std::as_const(grid)] {
            std::array<std::vector<Id>, 3> ids;
            std::vector<Grid2::RayHit> hits;
            std::ignore = shared.queryBox(world, ids[0]);
            std::ignore = shared.querySphere({{10, 9}, 2}, ids[1]);
            std::ignore = shared.queryPoint({63, 9}, ids[2]);
            std::ignore = shared.queryRay({{30.5F, 9}, {40.5F, 9}}, hits);
            return std::array{ids[0].size(), ids[1].size(), ids[2].size(), hits.size()};
        };
        std::array answers{std::async(std::launch::async, ask), std::async(std::launch::async, ask)};
        for (auto& answer : answers)
            QCOMPARE(answer.get(), (std::array<std::size_t, 4>{64, 5, 2, 10}));
    }

    void aCopyIsIndependent()
    {
        Grid2 grid = gridOf({world}, {dot(1, 1), dot(1, 1)});
        Grid2 copy = grid;
        QCOMPARE(grid.remove(0), Status::Ok);
        QCOMPARE(pairsOf(copy).size(), 1U);
        QCOMPARE(pairsOf(grid).size(), 0U);
    }
};

GRIDTUNE_TEST(GridCallsTest)

} // namespace gridtune::test::core_grid_calls

#include "grid_calls_test.moc"
