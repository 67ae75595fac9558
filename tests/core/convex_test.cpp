#include "tests/support/boost_shapes.hpp"
#include "tests/support/point_clouds.hpp"
#include "tests/support/registry.hpp"

#include <gridtune/fit.hpp>

namespace gridtune::test::core_convex {
namespace {

template <int Dim>
using WideBox = OrientedBox<Dim, double>;

/// One side in four has no length.
template <int Dim>
WideBox<Dim> randomBox(Random& random)
{
    WideBox<Dim> box{inCube<Dim>(random), randomAxes<Dim>(random), detail::absolute(inCube<Dim>(random))};
    for (int axis = 0; axis < Dim; ++axis)
        box.halfSize[axis] *= random.below(4) == 0 ? 0 : 1;
    return box;
}

template <int Dim>
OrientedBox<Dim, float> inFloat(const WideBox<Dim>& box)
{
    OrientedBox<Dim, float> rounded{vecCast<float>(box.center), {}, vecCast<float>(box.halfSize)};
    std::ranges::transform(box.axes, rounded.axes.begin(), vecCast<float, Dim, double>);
    return rounded;
}

template <int Dim>
Cloud<Dim> cornersOf(const WideBox<Dim>& box)
{
    Cloud<Dim> corners = cubeCorners<Dim>();
    for (WideVec<Dim>& corner : corners)
        corner = box.center + placed<Dim>(corner, box.halfSize, box.axes);
    return corners;
}

/// Two boxes overlap only if that is so one way or the other.
bool hasEdgeIn(const WideBox<3>& box, const WideBox<3>& other)
{
    Cloud<3> corners = cornersOf(box);
    for (WideVec<3>& corner : corners) {
        const WideVec<3> offset = corner - other.center;
        corner = {dot(offset, other.axes[0]), dot(offset, other.axes[1]), dot(offset, other.axes[2])};
    }
    for (std::size_t from = 0; from < corners.size(); ++from) {
        for (const std::size_t bit : {1, 2, 4}) {
            if (boostIntersects({corners[from], corners[from ^ bit]},
                                {other.halfSize * -1.0, other.halfSize}))
                return true;
        }
    }
    return false;
}

template <int Dim>
Cloud<Dim> fewOnLattice(Random& random)
{
    return cloudOf<Dim>(1 + random.below(5), onLattice<Dim>, random);
}

/// It may start at any corner.
Hull<double> randomHull(Random& random)
{
    Hull<double> hull = *fitHull(fewOnLattice<2>(random));
    std::ranges::rotate(hull.points,
                        hull.points.begin() + random.below(static_cast<std::uint32_t>(hull.points.size())));
    return hull;
}

bool areApartAlong(const WideVec<3>& axis, const Cloud<3>& a, const Cloud<3>& b)
{
    const auto along = [&](const WideVec<3>& point) { return dot(point, axis); };
    const auto isBefore = [&](const Cloud<3>& one, const Cloud<3>& other) {
        return along(std::ranges::max(one, {}, along)) < along(std::ranges::min(other, {}, along));
    };
    return isBefore(a, b) || isBefore(b, a);
}

} // namespace

class ConvexTest : public QObject {
    Q_OBJECT

private slots:
    void rectanglesOverlapAsInBoost()
    {
        Random random(1);
        for (int round = 0; round < 3000; ++round) {
            const WideBox<2> a = randomBox<2>(random);
            const WideBox<2> b = randomBox<2>(random);
            const bool wanted = boostIntersects(fitHull(cornersOf(a))->points, fitHull(cornersOf(b))->points);
            QCOMPARE(overlaps(a, b), wanted);
            QCOMPARE(overlaps(inFloat(a), inFloat(b)), wanted);
        }
    }

    void boxesOverlapIfBoostFindsAnEdgeOfOneInTheOther()
    {
        Random random(2);
        for (int round = 0; round < 6000; ++round) {
            const WideBox<3> a = randomBox<3>(random);
            WideBox<3> b = randomBox<3>(random);
            if (round % 3 == 1)
                b.axes = a.axes;
            if (round % 3 == 2)
                b.axes = detail::axesAbout(a.axes[0]);
            const bool wanted = hasEdgeIn(a, b) || hasEdgeIn(b, a);
            QCOMPARE(overlaps(a, b), wanted);
            QCOMPARE(overlaps(inFloat(a), inFloat(b)), wanted);
        }
    }

    void boxesThatTouchAtAnAngleOverlap()
    {
        Random random(3);
        for (int round = 0; round < 300; ++round) {
            const WideBox<3> a{{}, randomAxes<3>(random), {1, 2, round % 2 == 0 ? 3.0 : 0.0}};
            const WideVec<3> across = placed<3>({2, 2, 2}, a.halfSize, a.axes);
            QVERIFY(overlaps(a, translated(a, across)));
            QVERIFY(overlaps(inFloat(a), inFloat(translated(a, across))));
            QVERIFY(!overlaps(a, translated(a, across * (1 + 1e-12))));
            QVERIFY(!overlaps(inFloat(a), inFloat(translated(a, across * 1.0001))));
        }
    }

    void hullsOverlapAsInBoost()
    {
        Random random(4);
        for (int round = 0; round < 20'000; ++round) {
            const Hull<double> a = randomHull(random);
            const Hull<double> b = randomHull(random);
            const WideVec<2> offset = onLattice<2>(random);
            const Hull<double> moved = translated(b, offset);
            const bool wanted = boostIntersects(a.points, moved.points);
            QCOMPARE(overlaps(a, b, offset), wanted);
            QCOMPARE(overlaps(moved, a), wanted);
            QCOMPARE(overlaps(Hull<float>{cloudCast<float>(a.points)},
                              Hull<float>{cloudCast<float>(moved.points)}),
                     wanted);
        }
    }

    void largeHullsAreApartByOneBit()
    {
        Random random(5);
        Cloud<2> points = cloudOf<2>(10'000, onSphere<2>, random);
        points.insert(points.end(), {{0, -1}, {0, 1}});
        const Hull<double> disc = *fitHull(points);
        QVERIFY(overlaps(disc, disc, {0, 2}));
        QVERIFY(!overlaps(disc, disc, {0, std::nextafter(2.0, 3.0)}));
        QVERIFY(!overlaps(disc, disc, {1.5, 1.5}));
        QVERIFY(!overlaps(disc, Hull<double>{}));
    }

    void aHullThatRoundingFlattensStillOverlaps()
    {
        const Hull<float> triangle{{{0, 2}, {0.1F, 0}, {0.2F, 1}}};
        const Vec2 far{1e8F, 0};
        QVERIFY(overlaps(Hull<float>{{{1e8F, 0.5F}}}, triangle, far));
        QVERIFY(!overlaps(Hull<float>{{{1e8F, 2.5F}}}, triangle, far));
    }

    void octagonsOverlapAsTheirOutlinesDoInBoost()
    {
        Random random(6);
        for (int round = 0; round < 3000; ++round) {
            const Dop<2, double> a = *fitDop(fewOnLattice<2>(random));
            const Dop<2, double> b = *fitDop(fewOnLattice<2>(random));
            const WideVec<2> offset = onLattice<2>(random);
            QCOMPARE(overlaps(a, translated(b, offset)),
                     boostIntersects(outlineOf(a).points, translated(outlineOf(b), offset).points));
        }
    }

    void dopsOverlapUnlessAnAxisPartsTheirPoints()
    {
        Random random(7);
        for (int round = 0; round < 3000; ++round) {
            const Cloud<3> a = fewOnLattice<3>(random);
            const Cloud<3> b = fewOnLattice<3>(random);
            const auto parts = [&](const WideVec<3>& axis) { return areApartAlong(axis, a, b); };
            QCOMPARE(overlaps(*fitDop(a), *fitDop(b)), std::ranges::none_of(Dop<3, double>::axes, parts));
        }
    }
};

GRIDTUNE_TEST(ConvexTest)

} // namespace gridtune::test::core_convex

#include "convex_test.moc"
