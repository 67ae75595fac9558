// What random scenes do not reach: refusals, rounding, and how little a search looks at.

#include "tests/support/registry.hpp"

#include <gridtune/grid.hpp>

#include <limits>

namespace gridtune::test::core_grid_search_edges {
namespace {

using Neighbors = std::vector<Grid2::Neighbor>;
using FirstHit = std::optional<Grid2::RayHit>;

constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

/// The points get the ids 0, 1 and so on.
template <class Scalar = float>
Grid<2, Scalar> gridOf(const std::vector<Vec<2, Scalar>>& points)
{
    Grid<2, Scalar> grid({.world = {{0, 0}, {64, 64}}, .cellLimit = 1});
    for (Id id = 0; id < points.size(); ++id) {
        if (grid.insert(id, {points[id], points[id]}) != Status::Ok)
            qFatal("A point was refused.");
    }
    if (grid.update() != Status::Ok)
        qFatal("The tree is too large.");
    return grid;
}

/// A point in each cell of depth 6, row by row.
Grid2 fullGrid()
{
    std::vector<Vec2> points;
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x)
            points.push_back({static_cast<float>(x), static_cast<float>(y)});
    }
    return gridOf(points);
}

} // namespace

class GridSearchEdgesTest : public QObject {
    Q_OBJECT

private slots:
    void findsNothingInAnEmptyGridOrForNoNeighbors()
    {
        Neighbors found(1);
        QCOMPARE(gridOf({}).queryNearest({1, 1}, 3, found), Status::Ok);
        QVERIFY(found.empty());
        found.resize(1);
        QCOMPARE(gridOf({{1, 1}}).queryNearest({1, 1}, 0, found), Status::Ok);
        QVERIFY(found.empty());
        FirstHit hit(std::in_place);
        QCOMPARE(gridOf({}).queryFirstHit({{0, 0}, {9, 9}}, hit), Status::Ok);
        QVERIFY(!hit);
    }

    void takesAnyCountAndAnEndlessRange()
    {
        Neighbors found;
        QCOMPARE(gridOf({{3, 4}, {-6, -8}}).queryNearest({0, 0}, SIZE_MAX, infinity, found), Status::Ok);
        QCOMPARE(found, (Neighbors{{0, 5}, {1, 10}}));
    }

    void refusesABadQueryAndClearsTheAnswer()
    {
        const Grid2 grid = gridOf({{1, 1}});
        for (const Sphere2 bad : {Sphere2{{notANumber, 0}, 1}, Sphere2{{0, infinity}, 1}, Sphere2{{0, 0}, -1},
                                  Sphere2{{0, 0}, notANumber}}) {
            Neighbors found(1);
            QCOMPARE(grid.queryNearest(bad.center, 1, bad.radius, found), Status::BadBox);
            QVERIFY(found.empty());
        }
        Neighbors found;
        QCOMPARE(grid.queryNearest({0, 0}, 1, found, maxLayers), Status::BadLayer);
        FirstHit hit(std::in_place);
        QCOMPARE(grid.queryFirstHit({{0, 0}, {notANumber, 0}}, hit), Status::BadBox);
        QVERIFY(!hit);
        QCOMPARE(grid.queryFirstHit({{0, 0}, {2, 2}}, hit, maxLayers), Status::BadLayer);

        std::vector<Neighbor<Fixed>> inFixed;
        QCOMPARE(gridOf<Fixed>({}).queryNearest({fixedLimit + 1, 0}, 1, inFixed), Status::BadBox);
    }

    void searchesAGridWithBadSettings()
    {
        Grid2 grid({});
        QCOMPARE(grid.insert(4, {{30, 40}, {50, 50}}), Status::Ok);
        Neighbors found;
        QCOMPARE(grid.queryNearest({0, 0}, 1, found), Status::Ok);
        QCOMPARE(found, (Neighbors{{4, 50}}));
    }

    void ordersByDistancesThatRoundAlike()
    {
        const Grid2 grid = gridOf({{2, 0}, {1, 0}});
        Neighbors found;
        QCOMPARE(grid.queryNearest({-1e9F, 0}, 2, found), Status::Ok);
        QCOMPARE(found, (Neighbors{{1, 1e9F}, {0, 1e9F}}));
        FirstHit hit;
        QCOMPARE(grid.queryFirstHit({{-1e9F, 0}, {1e9F, 0}}, hit), Status::Ok);
        QCOMPARE(hit, (FirstHit{{1, 0.5F}}));
    }

    void ordersHitsOnARayWhoseFractionsAllTie()
    {
        const Grid2 grid = gridOf({{3, 3}, {1, 1}, {2, 1}, {2, 2}, {0, 1}});
        std::vector<Grid2::RayHit> hits;
        QCOMPARE(grid.queryRay({{-1e30F, 1}, {1e30F, 1}}, hits), Status::Ok);
        QCOMPARE(hits, (std::vector<Grid2::RayHit>{{4, 0.5F}, {1, 0.5F}, {2, 0.5F}}));
        QCOMPARE(grid.queryRay({{1e20F, 1e20F}, {0, 0}}, hits), Status::Ok);
        QCOMPARE(hits, (std::vector<Grid2::RayHit>{{0, 1}, {3, 1}, {1, 1}}));
    }

    void tellsAHitFromAMissByTheLeastDouble()
    {
        constexpr double least = std::numeric_limits<double>::denorm_min();
        constexpr double most = std::numeric_limits<double>::max();
        const auto grid = gridOf<double>({{least, least}, {0, least}, {0, 0}, {-least, 0}, {-least, -least}});
        std::vector<RayHit<double>> hits;
        QCOMPARE(grid.queryRay({{-most, -most}, {most, most}}, hits), Status::Ok);
        QCOMPARE(hits, (std::vector<RayHit<double>>{{4, 0.5}, {2, 0.5}, {0, 0.5}}));
    }

    void fixedRoundsDownAndSpansItsWholeRange()
    {
        std::vector<Neighbor<Fixed>> found;
        QCOMPARE(gridOf<Fixed>({{1, 1}}).queryNearest({0, 0}, 1, found), Status::Ok);
        QCOMPARE(found.at(0).distance.raw(), 92'681); // Of 92,681.9 steps.
        const Fixed part = fixedLimit / 2;
        QCOMPARE(gridOf<Fixed>({{part, 2 * part}}).queryNearest({-2 * part, -2 * part}, 1, found),
                 Status::Ok);
        QCOMPARE(found.at(0).distance, 5 * part);
    }

    void aShapeIsNeverNearerThanItsBoxAndNaNIsAMiss()
    {
        const Grid2 grid = gridOf({{4, 0}, {2, 0}, {1, 0}});
        const auto careless = [](Id id) { return id == 2 ? notANumber : -1.0F; };
        Neighbors found;
        QCOMPARE(grid.queryNearest({0, 0}, 3, found, careless), Status::Ok);
        QCOMPARE(found, (Neighbors{{1, 2}, {0, 4}}));
        FirstHit hit;
        QCOMPARE(grid.queryFirstHit({{0, 0}, {8, 0}}, hit, careless), Status::Ok);
        QCOMPARE(hit, (FirstHit{{1, 0.25F}}));
    }

    void anExactTestMayQueryTheGrid()
    {
        const Grid2 grid = gridOf({{1, 0}, {2, 0}, {20, 0}});
        const auto ifAlone = [&](Id id) {
            const Vec2 place = grid.boxOf(id)->min;
            Neighbors near;
            const bool alone = grid.queryNearest(place, 2, 5, near) == Status::Ok && near.size() == 1;
            return alone ? std::optional(place.x) : std::nullopt;
        };
        Neighbors found;
        QCOMPARE(grid.queryNearest({0, 0}, 1, found, ifAlone), Status::Ok);
        QCOMPARE(found, (Neighbors{{2, 20}}));
    }

    void measuresOnlyWhatIsNear()
    {
        const Grid2 grid = fullGrid();
        int measured = 0;
        const auto asItsBox = [&](Id) {
            ++measured;
            return 0.0F;
        };
        Neighbors found;
        QCOMPARE(grid.queryNearest({40.25F, 50.25F}, 1, found, asItsBox), Status::Ok);
        QCOMPARE(found.at(0).id, 50U * 64 + 40);
        FirstHit hit;
        QCOMPARE(grid.queryFirstHit({{70, 9}, {0, 9}}, hit, asItsBox), Status::Ok);
        QCOMPARE(hit.value().id, 9U * 64 + 63);
        QCOMPARE(measured, 2);
    }

    void findsThousandsAcrossManyLeaves()
    {
        std::vector<std::pair<int, Id>> wanted;
        wanted.reserve(4096);
        for (int id = 0; id < 4096; ++id)
            wanted.emplace_back((id % 64 - 30) * (id % 64 - 30) + (id / 64 - 33) * (id / 64 - 33), id);
        std::ranges::sort(wanted);
        wanted.resize(2000);
        Neighbors found;
        QCOMPARE(fullGrid().queryNearest({30, 33}, wanted.size(), found), Status::Ok);
        QVERIFY(std::ranges::equal(found, wanted, {}, &Grid2::Neighbor::id, &std::pair<int, Id>::second));
    }

    void knowsCellsThatDoNotExist()
    {
        const Grid2 grid = gridOf({});
        const Grid2::Cell cell{.depth = 2, .index = {1, 0}}; // From 16 to 32 along x, and on the border.
        QVERIFY(grid.touches(cell, Box2{{16, -500}, {16, -500}}));
        QVERIFY(!grid.touches(cell, Box2{{32, 0}, {40, 8}}));
        QVERIFY(grid.touches(cell, Ray2{{0, 20}, {40, 10}}));
        QVERIFY(!grid.touches(cell, Ray2{{0, 40}, {60, 10}}));
        QVERIFY(grid.countsAt(2, {{0, 0}, {31, 31}}));
        QVERIFY(!grid.countsAt(2, {{0, 0}, {32, 1}}));
    }

    void badCellsAndShapesTouchNothing()
    {
        const Grid2 grid = gridOf({{1, 1}});
        const Box2 all = grid.settings().world;
        for (const Grid2::Cell cell : {Grid2::Cell{-1, {}}, {17, {}}, {1, {2, 0}}, {1, {0, -1}}}) {
            QVERIFY(!grid.touches(cell, all));
            QVERIFY(!grid.touches(cell, Ray2{{-99, -99}, {99, 99}}));
        }
        QVERIFY(!grid.countsAt(-1, {}) && !grid.countsAt(17, {}));

        const std::array boxes{Box2{{notANumber, 0}, {2, 2}}, all};
        const std::array rays{Ray2{{notANumber, 0}, {2, 2}}, Ray2{{0, 0}, {2, 2}}};
        QVERIFY(!grid.touches({}, boxes[0]) && !grid.touches({}, rays[0]) && !grid.countsAt(0, boxes[0]));
        QCOMPARE(grid.countTests(boxes), 1U);
        QCOMPARE(grid.countTests(rays), 1U);
        QCOMPARE(grid.countTests(boxes, LayerFilter::only({0, maxLayers})), 0U);
    }
};

GRIDTUNE_TEST(GridSearchEdgesTest)

} // namespace gridtune::test::core_grid_search_edges

#include "grid_search_edges_test.moc"
