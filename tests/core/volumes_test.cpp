#include "core/base/random.hpp"
#include "tests/support/registry.hpp"

#include <gridtune/volumes.hpp>

#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/algorithms/detail/disjoint/box_box.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/strategies/cartesian/distance_pythagoras.hpp>
#include <boost/geometry/strategies/cartesian/distance_pythagoras_point_box.hpp>

namespace gridtune::test::core_volumes {

namespace bg = boost::geometry;

namespace {

static_assert(sphereAround(Box<2, Fixed>{{0, 0}, {6, 8}}) == Sphere<2, Fixed>{{3, 4}, 5});
static_assert(-Vec2{1, 2} * 3 + 2 * Vec2{4, 4} / 8 == Vec2{-2, -5});
static_assert(Vec<3, Fixed>{2, 4, 6} / 2 - Vec<3, Fixed>{1, 1, 1} == Vec<3, Fixed>{0, 1, 2});
static_assert(overlaps(boxAround(Sphere2{{0.1F, 0.1F}, 3}), Sphere2{{4, 0}, 1}));

template <class Scalar>
Scalar fromSteps(std::int64_t steps)
{
    if constexpr (std::same_as<Scalar, Fixed>)
        return Fixed::fromRaw(steps);
    else
        return static_cast<Scalar>(steps) / 65536;
}

/// In steps of Fixed, rounded up.
template <class Scalar>
__int128_t stepsOf(Scalar value)
{
    if constexpr (std::same_as<Scalar, Fixed>)
        return value.raw();
    else
        return Fixed::ceil(value).raw();
}

/// Random volumes, whose numbers are multiples of `unit` steps, at most `most` of them.
template <int Dim, class Scalar>
class Volumes {
public:
    Volumes(std::int64_t unit, std::int64_t most) : m_unit(unit), m_most(most) {}

    Scalar length() { return fromSteps<Scalar>(m_unit * draw()); }

    Vec<Dim, Scalar> size()
    {
        Vec<Dim, Scalar> result;
        for (int axis = 0; axis < Dim; ++axis)
            result[axis] = length();
        return result;
    }

    Vec<Dim, Scalar> point()
    {
        const Vec<Dim, Scalar> forward = size();
        return forward - size();
    }

    Box<Dim, Scalar> box()
    {
        const Vec<Dim, Scalar> min = point();
        return {min, min + size()};
    }

    Sphere<Dim, Scalar> sphere() { return {point(), length()}; }

private:
    /// Often far below the most, so that sums have terms of unlike size.
    std::int64_t draw()
    {
        const std::uint64_t value = m_random.next() % (m_most + 1);
        return static_cast<std::int64_t>(m_random.below(4) == 0 ? value >> m_random.below(40) : value);
    }

    Random m_random{Dim};
    std::int64_t m_unit;
    std::int64_t m_most;
};

/// Quarters from 0 to 2. Nothing rounds in any type, and ties are common.
template <int Dim, class Scalar>
Volumes<Dim, Scalar> coarseVolumes()
{
    return {16'384, 8};
}

/// Places and sizes up to 1e12, where both float and double round. A float gets an even number of
/// steps, so that a midpoint is a whole number of them.
template <int Dim, class Scalar>
Volumes<Dim, Scalar> vastVolumes()
{
    const std::int64_t unit = std::same_as<Scalar, Fixed> ? 1 : 2;
    return {unit, Fixed(1'000'000'000'000).raw() / unit};
}

template <int Dim, class Scalar>
auto toBoost(const Vec<Dim, Scalar>& point)
{
    bg::model::point<double, Dim, bg::cs::cartesian> result;
    bg::set<0>(result, static_cast<double>(point.x));
    bg::set<1>(result, static_cast<double>(point.y));
    bg::set<Dim - 1>(result, static_cast<double>(point[Dim - 1]));
    return result;
}

template <int Dim, class Scalar>
auto toBoost(const Box<Dim, Scalar>& box)
{
    return bg::model::box(toBoost(box.min), toBoost(box.max));
}

template <class A, class B, class Scalar>
bool boostFindsWithin(const A& a, const B& b, Scalar distance)
{
    return bg::comparable_distance(toBoost(a), toBoost(b)) <= static_cast<double>(distance * distance);
}

template <int Dim, class Scalar>
void compareWithBoost()
{
    auto volumes = coarseVolumes<Dim, Scalar>();
    for (int trial = 0; trial < 5000; ++trial) {
        const auto a = volumes.box();
        const auto b = volumes.box();
        const bool meet = !bg::disjoint(toBoost(a), toBoost(b));
        QCOMPARE(overlaps(a, b), meet);
        QCOMPARE(overlaps(toSized(a), toSized(b)), meet);
        QCOMPARE(overlaps(toCentered(a), toCentered(b)), meet);

        const auto ball = volumes.sphere();
        const auto other = volumes.sphere();
        QCOMPARE(overlaps(ball, other),
                 boostFindsWithin(ball.center, other.center, ball.radius + other.radius));
        QCOMPARE(overlaps(ball, a), boostFindsWithin(ball.center, a, ball.radius));
        QCOMPARE(overlaps(b, ball), boostFindsWithin(ball.center, b, ball.radius));
    }
}

template <int Dim, class Scalar>
void convertAndTranslateExactly()
{
    auto volumes = coarseVolumes<Dim, Scalar>();
    for (int trial = 0; trial < 100; ++trial) {
        const auto box = volumes.box();
        const SizedBox<Dim, Scalar> sized{box.min, box.max - box.min};
        const auto half = sized.size * (Scalar(1) / 2);
        const CenteredBox<Dim, Scalar> centered{box.min + half, half};
        QVERIFY(toBox(sized) == box && toBox(centered) == box);
        QVERIFY(toSized(box) == sized && toSized(centered) == sized);
        QVERIFY(toCentered(box) == centered && toCentered(sized) == centered);

        const auto offset = volumes.point();
        const Box<Dim, Scalar> moved{box.min + offset, box.max + offset};
        QCOMPARE(translated(box, offset), moved);
        QCOMPARE(toBox(translated(sized, offset)), moved);
        QCOMPARE(toBox(translated(centered, offset)), moved);
        QCOMPARE(translated(sphereAround(box), offset), sphereAround(moved));
    }
}

/// What a volume covers along one axis, in steps and without rounding.
struct Extent {
    __int128_t min = 0;
    __int128_t max = 0;
};

template <int Dim, class Scalar>
Extent extentOf(const Box<Dim, Scalar>& box, int axis)
{
    return {stepsOf(box.min[axis]), stepsOf(box.max[axis])};
}

template <int Dim, class Scalar>
Extent extentOf(const SizedBox<Dim, Scalar>& box, int axis)
{
    return {stepsOf(box.min[axis]), stepsOf(box.min[axis]) + stepsOf(box.size[axis])};
}

template <class Scalar>
Extent extentAround(Scalar center, Scalar reach)
{
    return {stepsOf(center) - stepsOf(reach), stepsOf(center) + stepsOf(reach)};
}

template <int Dim, class Scalar>
Extent extentOf(const CenteredBox<Dim, Scalar>& box, int axis)
{
    return extentAround(box.center[axis], box.halfSize[axis]);
}

template <int Dim, class Scalar>
Extent extentOf(const Sphere<Dim, Scalar>& sphere, int axis)
{
    return extentAround(sphere.center[axis], sphere.radius);
}

/// In steps: the most that a few roundings may add to a volume of `vastVolumes`.
template <class Scalar>
__int128_t slack()
{
    if constexpr (std::same_as<Scalar, Fixed>)
        return 1;
    else
        return stepsOf(1e13 * std::numeric_limits<Scalar>::epsilon());
}

template <template <int, class> class Outer, int Dim, class Scalar, class Inner>
bool holdsSnugly(const Outer<Dim, Scalar>& outer, const Inner& inner)
{
    for (int axis = 0; axis < Dim; ++axis) {
        const __int128_t below = extentOf(inner, axis).min - extentOf(outer, axis).min;
        const __int128_t above = extentOf(outer, axis).max - extentOf(inner, axis).max;
        if (below < 0 || above < 0 || below + above > slack<Scalar>())
            return false;
    }
    return true;
}

template <int Dim, class Scalar>
void convertOutward()
{
    auto volumes = vastVolumes<Dim, Scalar>();
    for (int trial = 0; trial < 2000; ++trial) {
        const auto box = volumes.box();
        const SizedBox<Dim, Scalar> sized{volumes.point(), volumes.size()};
        const CenteredBox<Dim, Scalar> centered{volumes.point(), volumes.size()};
        const auto sphere = volumes.sphere();
        QVERIFY(holdsSnugly(toSized(box), box) && holdsSnugly(toCentered(box), box));
        QVERIFY(holdsSnugly(toBox(sized), sized) && holdsSnugly(toCentered(sized), sized));
        QVERIFY(holdsSnugly(toBox(centered), centered) && holdsSnugly(toSized(centered), centered));
        QVERIFY(holdsSnugly(boxAround(sphere), sphere));
    }
}

template <int Dim, class Scalar>
void holdCornersInSpheres()
{
    auto volumes = vastVolumes<Dim, Scalar>();
    for (int trial = 0; trial < 2000; ++trial) {
        const auto box = volumes.box();
        const auto sphere = sphereAround(box);
        __int128_t farthest = 0;
        for (int axis = 0; axis < Dim; ++axis) {
            const auto [min, max] = extentOf(box, axis);
            const __int128_t center = stepsOf(sphere.center[axis]);
            const __int128_t reach = std::max(center - min, max - center);
            farthest += reach * reach;
        }
        const __int128_t radius = stepsOf(sphere.radius);
        const __int128_t tooSmall = radius - slack<Scalar>();
        QVERIFY(radius * radius >= farthest);
        QVERIFY(tooSmall <= 0 || tooSmall * tooSmall < farthest);
        QVERIFY(overlaps(sphere, Box<Dim, Scalar>{box.max, box.max}));
    }
}

/// 3, 4, 5 in 2D and 2, 3, 6, 7 in 3D, times `unit`. A radius less by `nudge` no longer reaches.
template <int Dim, class Scalar>
void touchExactly(Scalar unit, Scalar nudge)
{
    Vec<Dim, Scalar> end{unit * (Dim == 2 ? 3 : 2), unit * 3};
    end[Dim - 1] = unit * (Dim == 2 ? 4 : 6);
    const Vec<Dim, Scalar> start = end * Scalar(-1);
    const Scalar radius = unit * (Dim == 2 ? 5 : 7);
    using S = Sphere<Dim, Scalar>;
    QVERIFY(overlaps(S{start, radius}, S{end, radius}));
    QVERIFY(!overlaps(S{start, radius - nudge}, S{end, radius}));
    QVERIFY(overlaps(S{start, radius}, Box<Dim, Scalar>{{}, end}));
    QVERIFY(!overlaps(S{start, radius - nudge}, Box<Dim, Scalar>{{}, end}));
}

/// Calls `check<Dim, Scalar>()` for all six.
template <class Check>
void forEachKind(const Check& check)
{
    const auto bothDimensions = [&]<class Scalar>(Scalar) {
        check.template operator()<2, Scalar>();
        check.template operator()<3, Scalar>();
    };
    bothDimensions(0.0F);
    bothDimensions(0.0);
    bothDimensions(Fixed());
}

} // namespace

class VolumesTest : public QObject {
    Q_OBJECT

private slots:
    void overlapsAgreeWithBoost()
    {
        forEachKind([]<int Dim, class Scalar> { compareWithBoost<Dim, Scalar>(); });
    }

    void theFormsOfABoxAgree()
    {
        forEachKind([]<int Dim, class Scalar> { convertAndTranslateExactly<Dim, Scalar>(); });
    }

    void conversionsHoldWhatTheyConvert()
    {
        forEachKind([]<int Dim, class Scalar> { convertOutward<Dim, Scalar>(); });
    }

    void aSphereAroundABoxHoldsItsCorners()
    {
        forEachKind([]<int Dim, class Scalar> { holdCornersInSpheres<Dim, Scalar>(); });
    }

    void anOddSideGrowsAtItsMinimum()
    {
        const auto at = [](int x, int y) { return Vec<2, Fixed>{Fixed::fromRaw(x), Fixed::fromRaw(y)}; };
        QCOMPARE(toBox(toCentered(Box<2, Fixed>{at(-8, 2), at(-5, 5)})),
                 (Box<2, Fixed>{at(-9, 1), at(-5, 5)}));
    }

    void fixedTellsATouchFromAGapOfOneStep()
    {
        const Fixed step = Fixed::fromRaw(1);
        for (const Fixed unit : {step, Fixed(1) / 3, Fixed(1'000'000'000'000) - step, fixedLimit / 7}) {
            touchExactly<2>(unit, step);
            touchExactly<3>(unit, step);
        }
    }

    void theSquaresOfFloatsNeitherOverflowNorVanish()
    {
        for (const float unit : {0x1p-100F, 0x1p40F, 0x1p100F}) {
            touchExactly<2>(unit, unit * 0x1p-21F);
            touchExactly<3>(unit, unit * 0x1p-21F);
        }
    }
};

GRIDTUNE_TEST(VolumesTest)

} // namespace gridtune::test::core_volumes

#include "volumes_test.moc"
