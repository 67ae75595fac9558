#include <gridtune/fit.hpp>

#include "box_search.hpp"
#include "least_rectangle.hpp"
#include "local_points.hpp"

#include <numeric>

namespace gridtune {
namespace {

using namespace detail;

template <int Dim>
WideAxes<Dim> bestAxes(std::span<const WideVec<Dim>> points)
{
    if constexpr (Dim == 2)
        return leastRectangleOf(points).axes;
    else
        return searchBoxAxes(points);
}

template <int Dim>
WideVec<Dim> centerAlong(const WideAxes<Dim>& axes, std::span<const WideVec<Dim>> points)
{
    WideVec<Dim> center;
    for (const WideVec<Dim>& axis : axes) {
        const Extremes<Dim> ends = extremesAlong(axis, points);
        center = center + axis * std::midpoint(ends.min, ends.max);
    }
    return center;
}

/// Reaches the farthest point, with enough to spare that a test in `Scalar` finds it inside as well.
template <int Dim, class Scalar>
Scalar halfSizeAlong(const Vec<Dim, Scalar>& axis, const Vec<Dim, Scalar>& center,
                     std::span<const Vec<Dim, Scalar>> points)
{
    constexpr double errorPerTerm = (Dim + 2) / 2.0 * std::numeric_limits<Scalar>::epsilon();
    const WideVec<Dim> errors = absolute(wide(axis)) * errorPerTerm;
    double reach = 0;
    for (const Vec<Dim, Scalar>& point : points) {
        const WideVec<Dim> offset = wide(point) - wide(center);
        reach = std::max(reach, std::abs(dot(offset, wide(axis))) + dot(absolute(offset), errors));
    }
    return castRoundedUp<Scalar>(reach);
}

/// The sizes are measured after the centre and the axes are rounded.
template <int Dim, class Scalar>
OrientedBox<Dim, Scalar> turnedBox(std::span<const Vec<Dim, Scalar>> points, const Box<Dim, Scalar>& bounds)
{
    const LocalPoints<Dim> local(points, bounds);
    const WideAxes<Dim> axes = bestAxes(local.points());
    OrientedBox<Dim, Scalar> box;
    box.center = vecCast<Scalar>(local.toWorld(centerAlong<Dim>(axes, local.points())));
    for (int i = 0; i < Dim; ++i) {
        box.axes[i] = vecCast<Scalar>(axes[i]);
        box.halfSize[i] = halfSizeAlong(box.axes[i], box.center, points);
    }
    return box;
}

template <int Dim, class Scalar>
OrientedBox<Dim, Scalar> alignedBox(const Box<Dim, Scalar>& bounds)
{
    const auto [center, halfSize] = toCentered(bounds);
    OrientedBox<Dim, Scalar> box{center, {}, halfSize};
    for (int i = 0; i < Dim; ++i)
        box.axes[i][i] = 1;
    return box;
}

/// Of the face across the shortest side: an area in 3D, and a length in 2D.
template <int Dim, class Scalar>
double largestFaceOf(const OrientedBox<Dim, Scalar>& box)
{
    const WideVec<Dim> half = wide(box.halfSize);
    if constexpr (Dim == 2)
        return largestPart(half);
    else
        return std::max({half.x * half.y, half.y * half.z, half.z * half.x});
}

/// Flat boxes all have the measure 0, and then their faces tell them apart.
template <int Dim, class Scalar>
bool isSmaller(const OrientedBox<Dim, Scalar>& a, const OrientedBox<Dim, Scalar>& b)
{
    return std::pair(measureOf(a), largestFaceOf(a)) < std::pair(measureOf(b), largestFaceOf(b));
}

} // namespace

template <int Dim, class Scalar>
std::optional<OrientedBox<Dim, Scalar>> fitOrientedBox(std::span<const Vec<Dim, Scalar>> points)
{
    const auto bounds = fitBox(points);
    if (!bounds)
        return std::nullopt;
    const OrientedBox<Dim, Scalar> aligned = alignedBox(*bounds);
    const OrientedBox<Dim, Scalar> turned = turnedBox(points, *bounds);
    return isSmaller(turned, aligned) ? turned : aligned;
}

template std::optional<OrientedBox<2, float>> fitOrientedBox(std::span<const Vec<2, float>>);
template std::optional<OrientedBox<3, float>> fitOrientedBox(std::span<const Vec<3, float>>);
template std::optional<OrientedBox<2, double>> fitOrientedBox(std::span<const Vec<2, double>>);
template std::optional<OrientedBox<3, double>> fitOrientedBox(std::span<const Vec<3, double>>);

} // namespace gridtune
