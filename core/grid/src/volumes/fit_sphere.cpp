#include <gridtune/fit.hpp>

#include "local_points.hpp"
#include "minimal_sphere.hpp"

namespace gridtune {
namespace {

using namespace detail;

/// Reaches the farthest point, with enough to spare that a test in `Scalar` finds it inside as well.
template <int Dim, class Scalar>
Sphere<Dim, Scalar> sphereAt(const Vec<Dim, Scalar>& center, std::span<const Vec<Dim, Scalar>> points)
{
    constexpr double margin = 1 + 4.0 * std::numeric_limits<Scalar>::epsilon();
    double farthest = 0;
    for (const Vec<Dim, Scalar>& point : points)
        farthest = std::max(farthest, squaredGap(wide(point), wide(center)));
    return {center, castRoundedUp<Scalar>(std::sqrt(farthest) * margin)};
}

/// The radius is measured after the centre is rounded, so no error in `findCenter` can lose a point.
template <int Dim, class Scalar, class FindCenter>
std::optional<Sphere<Dim, Scalar>> fitSphere(std::span<const Vec<Dim, Scalar>> points, FindCenter findCenter)
{
    const auto box = fitBox(points);
    if (!box)
        return std::nullopt;
    const LocalPoints<Dim> local(points, *box);
    return sphereAt(vecCast<Scalar>(local.toWorld(findCenter(local.points()))), points);
}

/// Spans the extremes of that coordinate axis whose two are farthest apart.
template <int Dim>
Sphere<Dim, double> rittersFirstGuess(std::span<const WideVec<Dim>> points)
{
    Sphere<Dim, double> widest{points.front(), 0};
    for (int axis = 0; axis < Dim; ++axis) {
        const Extremes<Dim> ends = extremesAlong(Dop<Dim, double>::axes[axis], points);
        const double radius = std::sqrt(squaredGap(ends.first, ends.last)) / 2;
        if (radius > widest.radius)
            widest = {(ends.first + ends.last) * 0.5, radius};
    }
    return widest;
}

/// Ritter, "An Efficient Bounding Sphere" (1990): grows toward each point outside, and keeps its far side.
template <int Dim>
WideVec<Dim> rittersCenter(std::span<const WideVec<Dim>> points)
{
    Sphere<Dim, double> sphere = rittersFirstGuess(points);
    for (const WideVec<Dim>& point : points) {
        const double squared = squaredGap(point, sphere.center);
        if (squared <= sphere.radius * sphere.radius)
            continue;
        const double distance = std::sqrt(squared);
        const double growth = (distance - sphere.radius) / 2;
        sphere = {sphere.center + (point - sphere.center) * (growth / distance), sphere.radius + growth};
    }
    return sphere.center;
}

} // namespace

template <int Dim, class Scalar>
std::optional<Sphere<Dim, Scalar>> fitBoxSphere(std::span<const Vec<Dim, Scalar>> points)
{
    const auto box = fitBox(points);
    if (!box)
        return std::nullopt;
    return sphereAt(toCentered(*box).center, points);
}

template <int Dim, class Scalar>
std::optional<Sphere<Dim, Scalar>> fitRitterSphere(std::span<const Vec<Dim, Scalar>> points)
{
    return fitSphere(points, rittersCenter<Dim>);
}

template <int Dim, class Scalar>
std::optional<Sphere<Dim, Scalar>> fitMinimalSphere(std::span<const Vec<Dim, Scalar>> points)
{
    return fitSphere(points, minimalCenter<Dim>);
}

template std::optional<Sphere<2, float>> fitBoxSphere(std::span<const Vec<2, float>>);
template std::optional<Sphere<3, float>> fitBoxSphere(std::span<const Vec<3, float>>);
template std::optional<Sphere<2, double>> fitBoxSphere(std::span<const Vec<2, double>>);
template std::optional<Sphere<3, double>> fitBoxSphere(std::span<const Vec<3, double>>);

template std::optional<Sphere<2, float>> fitRitterSphere(std::span<const Vec<2, float>>);
template std::optional<Sphere<3, float>> fitRitterSphere(std::span<const Vec<3, float>>);
template std::optional<Sphere<2, double>> fitRitterSphere(std::span<const Vec<2, double>>);
template std::optional<Sphere<3, double>> fitRitterSphere(std::span<const Vec<3, double>>);

template std::optional<Sphere<2, float>> fitMinimalSphere(std::span<const Vec<2, float>>);
template std::optional<Sphere<3, float>> fitMinimalSphere(std::span<const Vec<3, float>>);
template std::optional<Sphere<2, double>> fitMinimalSphere(std::span<const Vec<2, double>>);
template std::optional<Sphere<3, double>> fitMinimalSphere(std::span<const Vec<3, double>>);

} // namespace gridtune
