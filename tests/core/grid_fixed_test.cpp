#include "core/base/random.hpp"
#include "core/grid/src/tree/lattice.hpp"
#include "tests/support/registry.hpp"

#include <gridtune/grid.hpp>

namespace gridtune::test::core_grid_fixed {
namespace {

using G = Grid<2, Fixed>;

constexpr Fixed step = Fixed::fromRaw(1);
constexpr G::Box everywhere{{-fixedLimit, -fixedLimit}, {fixedLimit, fixedLimit}};

G::Box pointAt(Fixed x, Fixed y)
{
    return {{x, y}, {x, y}};
}

/// Compares the lattice with a plain division, at random lines and just beside them.
void checkLattice(std::int64_t origin, std::int64_t side, Random& random)
{
    const detail::Lattice<2, Fixed> lattice(
        {{Fixed::fromRaw(origin), 0}, {Fixed::fromRaw(origin + side), 0}});
    for (const std::uint32_t line : {0U, 1U, 32'768U, 65'535U, 65'536U, random.below(65'536)}) {
        const auto onLine = static_cast<std::int64_t>(__int128_t{side} * line / 65'536);
        for (const std::int64_t offset : {onLine - 1, onLine, onLine + 1}) {
            const auto wanted = std::clamp<__int128_t>(__int128_t{offset} * 65'536 / side, 0, 65'535);
            QCOMPARE(lattice.stepOf(Fixed::fromRaw(origin + offset), 0), static_cast<std::uint16_t>(wanted));
        }
    }
    QCOMPARE(lattice.stepOf(Fixed::nearest(-1e300), 0), 0);
    QCOMPARE(lattice.stepOf(Fixed::nearest(1e300), 0), 65'535);

    const auto column = static_cast<int>(random.below(65'536));
    const G::Box catchment = lattice.catchmentOf({largestDepth, {column, 0}});
    QVERIFY((__int128_t{catchment.min.x.raw()} - origin) * 65'536 <= __int128_t{side} * column);
    QVERIFY((__int128_t{catchment.max.x.raw()} - origin) * 65'536 >= __int128_t{side} * (column + 1));
}

using Hits = std::vector<std::pair<Id, std::int64_t>>;

/// With raw fractions.
Hits hitsOf(const G& grid, const G::Ray& ray)
{
    std::vector<G::RayHit> hits;
    Hits result;
    if (grid.queryRay(ray, hits) == Status::Ok) {
        for (const auto [id, fraction] : hits)
            result.emplace_back(id, fraction.raw());
    }
    return result;
}

} // namespace

class GridFixedTest : public QObject {
    Q_OBJECT

private slots:
    void theLatticeEqualsATrueDivision()
    {
        Random random(1);
        for (int bits = 0; bits <= 60 && !QTest::currentTestFailed(); ++bits) {
            const std::int64_t power = std::int64_t{1} << bits;
            checkLattice(-power / 2, power, random);
            checkLattice(-power / 2, power + 1, random);
            for (int trial = 0; trial < 200 && !QTest::currentTestFailed(); ++trial) {
                const auto side = static_cast<std::int64_t>(random.next() % power) + 1;
                checkLattice(trial % 2 == 0 ? -side / 3 : fixedLimit.raw() - side, side, random);
            }
        }
        checkLattice(-fixedLimit.raw(), 2 * fixedLimit.raw(), random);
    }

    void numbersPastTheLimitAreRefused()
    {
        G grid({everywhere});
        std::vector<Id> ids;
        std::vector<Hit> hits;
        std::vector<G::RayHit> rayHits;
        QCOMPARE(grid.insert(0, everywhere), Status::Ok);
        for (const Fixed bad : {fixedLimit + step, -fixedLimit - step, Fixed::nearest(1e300),
                                Fixed::nearest(std::numeric_limits<double>::quiet_NaN())}) {
            const G::Box box = pointAt(0, bad);
            QCOMPARE(grid.insert(1, box), Status::BadBox);
            QCOMPARE(grid.move(0, box), Status::BadBox);
            QCOMPARE(grid.moveAll({&box, 1}), Status::BadBox);
            QCOMPARE(grid.queryAll({&box, 1}, hits), Status::BadBox);
            QCOMPARE(grid.queryBox(box, ids), Status::BadBox);
            QCOMPARE(grid.querySphere({box.min, 1}, ids), Status::BadBox);
            QCOMPARE(grid.querySphere({{}, bad}, ids), Status::BadBox);
            QCOMPARE(grid.queryRay({{}, box.min}, rayHits), Status::BadBox);
            QCOMPARE(grid.setSettings({{box.min, {1, bad}}}), Status::BadWorld);
        }
        QCOMPARE(grid.setSettings({pointAt(1, 1)}), Status::BadWorld);
    }

    void theLimitItselfWorksInAnyWorld()
    {
        const G::Box flat{{-fixedLimit, fixedLimit}, everywhere.max};
        for (const G::Box& world : {everywhere, flat, G::Box{{}, {step, 0}}}) {
            G grid({world, 16, 1});
            QCOMPARE(grid.insert(0, everywhere), Status::Ok);
            QCOMPARE(grid.insert(1, pointAt(-fixedLimit, -fixedLimit)), Status::Ok);
            QCOMPARE(grid.insert(2, pointAt(fixedLimit, fixedLimit)), Status::Ok);
            QCOMPARE(grid.insert(3, pointAt(fixedLimit, fixedLimit - step)), Status::Ok);

            std::vector<Pair> pairs;
            QCOMPARE(grid.findPairs(pairs, Order::Sorted), Status::Ok);
            QCOMPARE(pairs, (std::vector<Pair>{{0, 1}, {0, 2}, {0, 3}}));
            std::vector<Id> ids;
            QCOMPARE(grid.querySphere({{0, fixedLimit}, fixedLimit}, ids), Status::Ok);
            std::ranges::sort(ids);
            QCOMPARE(ids, (std::vector<Id>{0, 2}));
            QCOMPARE(hitsOf(grid, {everywhere.max, everywhere.min}), (Hits{{0, 0}, {2, 0}, {1, 65'536}}));
        }
    }

    void aRayOrdersWallsThatShareAFraction()
    {
        G grid({everywhere});
        const Fixed wall = 2'000'000;
        QCOMPARE(grid.insert(0, pointAt(wall + step, 0)), Status::Ok);
        QCOMPARE(grid.insert(2, pointAt(wall, 0)), Status::Ok);
        QCOMPARE(grid.insert(1, pointAt(wall, 0)), Status::Ok);
        QCOMPARE(hitsOf(grid, {{}, {3'000'000, 0}}), (Hits{{1, 43'690}, {2, 43'690}, {0, 43'690}}));
    }

    /// The cells are finer than Fixed, so most of the lines between them have no exact coordinate.
    void raysLoseNothingInATinyWorld()
    {
        Random random(1);
        const auto point = [&] { return G::Vec{step * random.below(24), step * random.below(24)}; };
        const G::Box world{{}, {step * 21, 0}};
        G split({world, 8, 1});
        G unsplit({world, 0});
        for (Id id = 0; id < 100; ++id) {
            const G::Vec min = point();
            const G::Box box{min, min + G::Vec{step * random.below(2), step * random.below(2)}};
            QVERIFY(split.insert(id, box) == Status::Ok && unsplit.insert(id, box) == Status::Ok);
        }
        QCOMPARE(split.update(), Status::Ok);
        for (int trial = 0; trial < 2000; ++trial) {
            const G::Ray ray{point(), point()};
            QCOMPARE(hitsOf(split, ray), hitsOf(unsplit, ray));
        }
    }
};

GRIDTUNE_TEST(GridFixedTest)

} // namespace gridtune::test::core_grid_fixed

#include "grid_fixed_test.moc"
