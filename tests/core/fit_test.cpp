#include "tests/support/boost_shapes.hpp"
#include "tests/support/point_clouds.hpp"
#include "tests/support/registry.hpp"

#include <gridtune/fit.hpp>

#include <bit>
#include <numbers>

namespace gridtune::test::core_fit {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

bool isNear(double value, double wanted, double tolerance)
{
    return std::abs(value - wanted) <= tolerance;
}

/// In a cube, on a sphere or on a lattice. Half are turned, and some of those flat or nearly so.
template <int Dim>
Cloud<Dim> awkwardCloud(Random& random, std::uint32_t mostPoints)
{
    constexpr std::array draws{inCube<Dim>, onSphere<Dim>, onLattice<Dim>};
    const auto draw = draws[random.below(3)];
    Cloud<Dim> cloud = cloudOf<Dim>(1 + random.below(mostPoints), draw, random);
    if (random.below(2) == 0)
        return cloud;
    WideVec<Dim> scale{1};
    for (int axis = 1; axis < Dim; ++axis)
        scale[axis] = std::array{1.0, 1.0, 0.3, 1e-8, 0.0}[random.below(5)];
    const WideAxes<Dim> axes = randomAxes<Dim>(random);
    for (WideVec<Dim>& point : cloud)
        point = placed<Dim>(point, scale, axes);
    return cloud;
}

/// Each of these tests in `Test`: the volume's own type as a game would, or a longer one.
template <class Test, int Dim, class Scalar>
bool holds(const Sphere<Dim, Scalar>& sphere, const Vec<Dim, Scalar>& point)
{
    const auto offset = vecCast<Test>(point) - vecCast<Test>(sphere.center);
    return dot(offset, offset) <= Test{sphere.radius} * sphere.radius;
}

template <class Test, int Dim, class Scalar>
bool holds(const OrientedBox<Dim, Scalar>& box, const Vec<Dim, Scalar>& point)
{
    const auto offset = vecCast<Test>(point) - vecCast<Test>(box.center);
    for (int i = 0; i < Dim; ++i) {
        if (std::abs(dot(offset, vecCast<Test>(box.axes[i]))) > box.halfSize[i])
            return false;
    }
    return true;
}

template <class Test, int Dim, class Scalar>
bool holds(const Dop<Dim, Scalar>& dop, const Vec<Dim, Scalar>& point)
{
    for (int i = 0; i < Dop<Dim, Scalar>::axisCount; ++i) {
        const Test along = dot(vecCast<Test>(point), vecCast<Test>(Dop<Dim, Scalar>::axes[i]));
        if (along < dop.min[i] || along > dop.max[i])
            return false;
    }
    return true;
}

template <class Volume, int Dim, class Scalar>
bool holdsAll(const std::optional<Volume>& volume, const Cloud<Dim, Scalar>& cloud)
{
    return volume && std::isfinite(measureOf(*volume)) && std::ranges::all_of(cloud, [&](const auto& point) {
               return holds<Scalar>(*volume, point) && holds<long double>(*volume, point);
           });
}

template <int Dim, class Scalar>
bool hasSquareAxes(const OrientedBox<Dim, Scalar>& box)
{
    for (int i = 0; i < Dim * Dim; ++i) {
        const double product = dot(wide(box.axes[i / Dim]), wide(box.axes[i % Dim]));
        if (!isNear(product, i / Dim == i % Dim ? 1 : 0, 8 * std::numeric_limits<Scalar>::epsilon()))
            return false;
    }
    return true;
}

template <int Dim, class Scalar>
void checkThatFitsHold()
{
    Random random(Dim);
    for (int round = 0; round < 150; ++round) {
        Cloud<Dim> exact = awkwardCloud<Dim>(random, 12);
        const double size = std::array{1e-6, 1.0, 1e9}[random.below(3)];
        const WideVec<Dim> offset = inCube<Dim>(random) * std::array{0.0, 1.0, 1e5}[random.below(3)];
        for (WideVec<Dim>& point : exact)
            point = (point + offset) * size;
        const Cloud<Dim, Scalar> cloud = cloudCast<Scalar>(exact);
        QVERIFY(holdsAll(fitBoxSphere(cloud), cloud));
        QVERIFY(holdsAll(fitRitterSphere(cloud), cloud));
        QVERIFY(holdsAll(fitMinimalSphere(cloud), cloud));
        QVERIFY(holdsAll(fitDop(cloud), cloud));
        const auto box = fitOrientedBox(cloud);
        QVERIFY(holdsAll(box, cloud));
        QVERIFY(hasSquareAxes(*box));
    }
}

template <int Dim>
double reachFrom(const WideVec<Dim>& center, const Cloud<Dim>& cloud)
{
    double reach = 0;
    for (const WideVec<Dim>& point : cloud)
        reach = std::max(reach, std::sqrt(detail::squaredGap(point, center)));
    return reach;
}

/// Moves at right angles to the points so far, until the next is as far away as they are.
template <int Dim>
WideVec<Dim> circumcenterOf(const Cloud<Dim>& points)
{
    WideVec<Dim> center = points.front();
    Cloud<Dim> directions;
    for (const WideVec<Dim>& point : std::span(points).subspan(1)) {
        WideVec<Dim> fresh = point - points.front();
        for (const WideVec<Dim>& old : directions)
            fresh = fresh - old * (dot(fresh, old) / dot(old, old));
        if (dot(fresh, fresh) < 1e-24)
            break;
        const double excess = detail::squaredGap(point, center) - detail::squaredGap(points.front(), center);
        center = center + fresh * (excess / (2 * dot(fresh, fresh)));
        directions.push_back(fresh);
    }
    return center;
}

template <int Dim>
double leastRadiusOfEverySupport(const Cloud<Dim>& cloud)
{
    double least = infinity;
    for (unsigned chosen = 1; chosen < 1U << cloud.size(); ++chosen) {
        if (std::popcount(chosen) > Dim + 1)
            continue;
        Cloud<Dim> support;
        for (unsigned rest = chosen; rest != 0; rest &= rest - 1)
            support.push_back(cloud[std::countr_zero(rest)]);
        least = std::min(least, reachFrom(circumcenterOf(support), cloud));
    }
    return least;
}

template <int Dim>
void checkMinimalSpheres()
{
    Random random(Dim);
    for (int round = 0; round < 600; ++round) {
        const Cloud<Dim> cloud = awkwardCloud<Dim>(random, 9);
        QVERIFY(isNear(fitMinimalSphere(cloud)->radius, leastRadiusOfEverySupport(cloud), 1e-12));
    }
}

template <int Dim>
double measureAlong(const WideAxes<Dim>& axes, const Cloud<Dim>& cloud)
{
    double measure = 1;
    for (const WideVec<Dim>& axis : axes) {
        const auto [first, last] =
            std::ranges::minmax(cloud, {}, [&](const auto& point) { return dot(point, axis); });
        measure *= dot(last - first, axis);
    }
    return measure;
}

/// The edges of the hull are among these.
double leastAreaOfEveryPair(const Cloud<2>& cloud)
{
    double least = measureOf(*fitBox(cloud));
    for (const WideVec<2>& from : cloud) {
        for (const WideVec<2>& to : cloud) {
            const WideVec<2> along = from == to ? WideVec<2>{1, 0} : detail::unitAlong(to - from);
            least = std::min(least, measureAlong<2>({along, detail::turnedLeft(along)}, cloud));
        }
    }
    return least;
}

Cloud<3> turned(Cloud<3> cloud, const WideVec<3>& scale, Random& random)
{
    const WideAxes<3> axes = randomAxes<3>(random);
    for (WideVec<3>& point : cloud)
        point = placed<3>(point, scale, axes);
    return cloud;
}

CornerList sortedOnce(CornerList corners)
{
    std::ranges::sort(corners, detail::comesBefore<double>);
    corners.erase(std::ranges::unique(corners).begin(), corners.end());
    return corners;
}

bool turnsLeftThroughout(const CornerList& corners)
{
    const auto edge = [&](std::size_t i) {
        return corners[(i + 1) % corners.size()] - corners[i % corners.size()];
    };
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (dot(detail::turnedLeft(edge(i)), edge(i + 1)) <= 0)
            return false;
    }
    return true;
}

template <int Dim>
double measureByCounting(const Dop<Dim, double>& dop, Random& random)
{
    constexpr int samples = 20'000;
    const auto inside = std::ranges::count_if(cloudOf<Dim>(samples, inCube<Dim>, random),
                                              [&](const auto& point) { return holds<double>(dop, point); });
    return static_cast<double>(inside << Dim) / samples;
}

template <class Scalar>
std::array<double, 3> sortedHalfSizes(const OrientedBox<3, Scalar>& box)
{
    std::array<double, 3> sorted{box.halfSize.x, box.halfSize.y, box.halfSize.z};
    std::ranges::sort(sorted);
    return sorted;
}

/// Lays 2D clouds in planes across each axis and in tilted ones, and compares the faces with the 2D fit.
template <class Scalar>
void checkFlatBoxes(double thickness, double tolerance)
{
    Random random(11);
    for (int round = 0; round < 120; ++round) {
        const std::size_t count = round % 5 == 0 ? 300 : 3 + random.below(6);
        const Cloud<2> plane = cloudOf<2>(count, round % 3 == 0 ? onSphere<2> : inCube<2>, random);
        WideAxes<3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        std::ranges::rotate(axes, axes.begin() + random.below(3));
        if (round % 2 == 0)
            axes = randomAxes<3>(random);
        const WideVec<3> origin = inCube<3>(random);
        Cloud<3> cloud;
        for (const WideVec<2>& point : plane)
            cloud.push_back(origin +
                            placed<3>({point.x, point.y, random.between(-1, 1)}, {1, 1, thickness}, axes));

        const std::array half = sortedHalfSizes(*fitOrientedBox(cloudCast<Scalar>(cloud)));
        QCOMPARE_LT(half[0], tolerance);
        QCOMPARE_LT(std::abs(4 * half[1] * half[2] - measureOf(*fitOrientedBox(plane))), tolerance);
    }
}

} // namespace

class FitTest : public QObject {
    Q_OBJECT

private slots:
    void nothingFitsNoPointsOrOnesThatAreNotFinite()
    {
        for (const Cloud<2>& cloud : {Cloud<2>{}, {{0, 0}, {1, std::nan("")}}, {{-infinity, 0}, {1, 1}}}) {
            QVERIFY(!fitBox(cloud) && !fitDop(cloud) && !fitHull(cloud) && !fitOrientedBox(cloud));
            QVERIFY(!fitBoxSphere(cloud) && !fitRitterSphere(cloud) && !fitMinimalSphere(cloud));
        }
    }

    void aRepeatedPointHasVolumesOfNoSize()
    {
        std::array points{Vec3{3, 4, 0.1F}, Vec3{3, 4, 0.1F}};
        const Sphere3 dot{points[0], 0};
        QCOMPARE(*fitBoxSphere(points), dot);
        QCOMPARE(*fitRitterSphere(std::span<Vec3>(points)), dot);
        QCOMPARE(*fitMinimalSphere(std::span<const Vec3>(points)), dot);
        QCOMPARE(fitOrientedBox(points)->halfSize, Vec3{});
    }

    void everyFitHoldsEveryPointAfterRounding()
    {
        checkThatFitsHold<2, float>();
        checkThatFitsHold<2, double>();
        checkThatFitsHold<3, float>();
        checkThatFitsHold<3, double>();
    }

    void theBoxIsBoostsEnvelopeAndCentersItsSphere()
    {
        Random random(1);
        for (int round = 0; round < 200; ++round) {
            const Cloud<3> cloud = awkwardCloud<3>(random, 30);
            const Box<3, double> envelope = boostEnvelope(cloud);
            QCOMPARE(*fitBox(cloud), envelope);
            const Sphere<3, double> sphere = *fitBoxSphere(cloud);
            QCOMPARE(sphere.center, (envelope.min + envelope.max) * 0.5);
            QCOMPARE(sphere.radius, reachFrom(sphere.center, cloud));
        }
    }

    void rittersSphereSpansTheWidestExtremesAndGrows()
    {
        // From the circle on the first two, of radius 4, halfway toward a point 6 from its centre.
        const auto circle = fitRitterSphere(Cloud<2>{{-4, 0}, {4, 0}, {0, 6}});
        QCOMPARE(circle->center, (WideVec<2>{0, 1}));
        QCOMPARE(circle->radius, 5.0);
    }

    void theMinimalSphereIsTheLeastOfEverySupport()
    {
        checkMinimalSpheres<2>();
        checkMinimalSpheres<3>();
    }

    void theMinimalSphereOfManyPointsOnASphereOrCircleIsThatOne()
    {
        Random random(2);
        for (const double offset : {0.0, 1e9}) {
            Cloud<3> circle;
            for (const WideVec<2>& point : cloudOf<2>(3000, onSphere<2>, random))
                circle.push_back({point.x, point.y, 0});
            for (Cloud<3> cloud :
                 {cloudOf<3>(3000, onSphere<3>, random), turned(circle, {1, 1, 1}, random)}) {
                std::ranges::sort(cloud, {}, &WideVec<3>::x);
                for (WideVec<3>& point : cloud)
                    point.y += offset;
                QVERIFY(isNear(fitMinimalSphere(cloud)->radius, 1, 1e-13 + offset * 1e-15));
            }
        }
    }

    void theHullIsBoosts()
    {
        Random random(3);
        for (int round = 0; round < 600; ++round) {
            const Cloud<2> cloud =
                cloudOf<2>(1 + random.below(20), round % 2 == 0 ? onLattice<2> : inCube<2>, random);
            const Hull<double> hull = *fitHull(cloud);
            QCOMPARE(sortedOnce(hull.points), sortedOnce(boostHull(cloud)));
            QCOMPARE(hull.points.front(), sortedOnce(cloud).front());
            QVERIFY(hull.points.size() < 3 || turnsLeftThroughout(hull.points));
            QVERIFY(isNear(measureOf(hull), boostArea(hull.points), 1e-12));
            QVERIFY(std::ranges::all_of(cloud,
                                        [&](const auto& point) { return boostCovers(hull.points, point); }));
        }
    }

    void theHullTellsALineFromOneBitOffIt()
    {
        const Cloud<2, float> line{{1, 1}, {24, 24}, {0.5F, 0.5F}, {1, 1}};
        QCOMPARE(fitHull(line)->points, (Cloud<2, float>{{0.5F, 0.5F}, {24, 24}}));
        const Cloud<2> sliver{{0.5, std::nextafter(0.5, 1.0)}, {12, 12}, {24, 24}};
        QCOMPARE(fitHull(sliver)->points, sliver);
    }

    void theRectangleIsTheLeastOnEveryEdge()
    {
        Random random(4);
        for (int round = 0; round < 1000; ++round) {
            const Cloud<2> cloud = awkwardCloud<2>(random, 14);
            QVERIFY(isNear(measureOf(*fitOrientedBox(cloud)), leastAreaOfEveryPair(cloud), 1e-12));
        }
    }

    void anAlignedBoxIsFittedExactly()
    {
        const OrientedBox<3, float> wanted{{}, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, {1, 1, 1}};
        QCOMPARE(*fitOrientedBox(cloudCast<float>(cubeCorners<3>())), wanted);
    }

    void aTurnedBoxIsRecovered()
    {
        Random random(5);
        // In ascending order. The last two are a rectangle and a segment.
        for (const WideVec<3>& half : Cloud<3>{{1, 1, 1}, {1, 2, 3}, {0.01, 1, 1000}, {0, 1, 2}, {0, 0, 5}}) {
            for (int round = 0; round < 8; ++round) {
                Cloud<3> cloud = cloudOf<3>(40, inCube<3>, random);
                std::ranges::copy(cubeCorners<3>(), cloud.begin() + 9);
                const std::array sorted = sortedHalfSizes(*fitOrientedBox(turned(cloud, half, random)));
                QVERIFY(detail::squaredGap({sorted[0], sorted[1], sorted[2]}, half) < 1e-12);
            }
        }
    }

    void flatPointsGetTheLeastRectangleOfTheirPlane()
    {
        checkFlatBoxes<double>(0, 1e-9);
        checkFlatBoxes<float>(0, 1e-4);
    }

    void nearlyFlatPointsGetNearlyThatRectangle()
    {
        for (const double thickness : {1e-15, 1e-12, 1e-9, 1e-6})
            checkFlatBoxes<double>(thickness, 1e-4);
    }

    void pointsOnALineGetASegment()
    {
        Random random(12);
        for (int round = 0; round < 200; ++round) {
            const WideVec<3> step = round % 2 == 0 ? onSphere<3>(random) : onLattice<3>(random);
            Cloud<3> cloud{step * -3.0, step * 5.0};
            while (random.below(8) != 0)
                cloud.push_back(step * random.between(-3, 5));
            const std::array half = sortedHalfSizes(*fitOrientedBox(cloud));
            QCOMPARE_LT(half[1], 1e-12);
            QVERIFY(isNear(half[2], 4 * std::sqrt(dot(step, step)), 1e-12));
        }
    }

    void aRegularTetrahedronGetsTheCubeThatNoFaceOfItLiesOn()
    {
        Random random(6);
        const Cloud<3> corners{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
        QVERIFY(isNear(measureOf(*fitOrientedBox(turned(corners, {1, 1, 1}, random))), 8, 0.01));
    }

    void noAlignedOrRandomBoxIsSmaller()
    {
        Random random(7);
        for (int round = 0; round < 40; ++round) {
            const Cloud<3> cloud = awkwardCloud<3>(random, 20);
            const double volume = measureOf(*fitOrientedBox(cloud));
            QVERIFY(volume <= measureOf(*fitBox(cloud)) * (1 + 1e-14));
            for (int attempt = 0; attempt < 300; ++attempt)
                QVERIFY(volume <= measureAlong<3>(randomAxes<3>(random), cloud) + 1e-12);
        }
    }

    void theDopIsTightAndItsOutlineCoversItsPoints()
    {
        Random random(8);
        for (int round = 0; round < 300; ++round) {
            const Cloud<2> cloud = cloudOf<2>(1 + random.below(6), onLattice<2>, random);
            const Dop<2, double> dop = *fitDop(cloud);
            for (int i = 0; i < 4; ++i) {
                const auto along = [&](const WideVec<2>& point) {
                    return dot(point, Dop<2, double>::axes[i]);
                };
                QCOMPARE(dop.min[i], along(std::ranges::min(cloud, {}, along)));
                QCOMPARE(dop.max[i], along(std::ranges::max(cloud, {}, along)));
            }
            const CornerList outline = outlineOf(dop).points;
            QCOMPARE(*fitDop(outline), dop);
            QCOMPARE(measureOf(dop), boostArea(outline));
            for (const WideVec<2>& point : cloudOf<2>(20, onLattice<2>, random))
                QCOMPARE(boostCovers(outline, point), holds<double>(dop, point));
        }
    }

    void anOutlineLeavesOutSidesThatCutNothing()
    {
        const Dop<2, float> square{{0, 0, -9, -9}, {1, 1, 9, 9}};
        QCOMPARE(outlineOf(square).points, (Cloud<2, float>{{0, 0}, {1, 0}, {1, 1}, {0, 1}}));
        const Dop<2, float> diamond{{-9, -9, -1, -1}, {9, 9, 1, 1}};
        QCOMPARE(outlineOf(diamond).points, (Cloud<2, float>{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}));
    }

    void measuresAreAreasAndVolumes()
    {
        QCOMPARE(measureOf(Box2{{1, 1}, {3, 4}}), 6.0);
        QCOMPARE(measureOf(Box3{{1, 1, 1}, {3, 4, 5}}), 24.0);
        QCOMPARE(measureOf(Sphere2{{}, 3}), 9 * std::numbers::pi);
        QCOMPARE(measureOf(Sphere3{{}, 3}), 36 * std::numbers::pi);
        QCOMPARE(measureOf(*fitDop(cubeCorners<3>())), 8.0);
        const Cloud<3> octahedron{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
        QCOMPARE(measureOf(translated(*fitDop(octahedron), {1e9, 0, 5})), 4.0 / 3);

        Random random(9);
        for (int round = 0; round < 10; ++round) {
            const Dop<3, double> dop = *fitDop(cloudOf<3>(3 + round, inCube<3>, random));
            QVERIFY(isNear(measureOf(dop), measureByCounting(dop, random), 0.1));
        }
    }
};

GRIDTUNE_TEST(FitTest)

} // namespace gridtune::test::core_fit

#include "fit_test.moc"
