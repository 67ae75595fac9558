#pragma once

// Bounding volumes of a set of points, for float and double.
//
// A fit is empty if there are no points or a coordinate is not finite. Otherwise it holds every point,
// as its numbers are rounded outward. Doubles must be 0 or of a size from 1e-100 to 1e100 for that.

#include <gridtune/convex.hpp>
#include <gridtune/geometry.hpp>

#include <optional>
#include <ranges>
#include <span>

namespace gridtune {

template <int Dim, class Scalar>
std::optional<Box<Dim, Scalar>> fitBox(std::span<const Vec<Dim, Scalar>> points);

/// From the centre of `fitBox` to the farthest point.
template <int Dim, class Scalar>
std::optional<Sphere<Dim, Scalar>> fitBoxSphere(std::span<const Vec<Dim, Scalar>> points);

/// Ritter's estimate, which depends on the order of the points.
template <int Dim, class Scalar>
std::optional<Sphere<Dim, Scalar>> fitRitterSphere(std::span<const Vec<Dim, Scalar>> points);

/// The smallest sphere, to within rounding.
template <int Dim, class Scalar>
std::optional<Sphere<Dim, Scalar>> fitMinimalSphere(std::span<const Vec<Dim, Scalar>> points);

/// In 2D, and for 3D points in one plane, the rectangle of least area. Otherwise the best box of a search,
/// which takes milliseconds even for a few points. None is larger than `fitBox` with its centre rounded.
/// The axes are right-handed.
template <int Dim, class Scalar>
std::optional<OrientedBox<Dim, Scalar>> fitOrientedBox(std::span<const Vec<Dim, Scalar>> points);

template <int Dim, class Scalar>
std::optional<Dop<Dim, Scalar>> fitDop(std::span<const Vec<Dim, Scalar>> points);

/// Exact. It starts at the point of least x, and of those the one of least y.
template <class Scalar>
std::optional<Hull<Scalar>> fitHull(std::span<const Vec<2, Scalar>> points);

// The area in 2D, and the volume in 3D.

template <int Dim, class Scalar>
double measureOf(const Box<Dim, Scalar>& box);
template <int Dim, class Scalar>
double measureOf(const Sphere<Dim, Scalar>& sphere);
template <int Dim, class Scalar>
double measureOf(const OrientedBox<Dim, Scalar>& box);
template <int Dim, class Scalar>
double measureOf(const Dop<Dim, Scalar>& dop);
template <class Scalar>
double measureOf(const Hull<Scalar>& hull);

// A template does not deduce a span from a vector or an array, so these pass one on.

namespace detail {

template <std::ranges::contiguous_range Points>
std::span<const std::ranges::range_value_t<Points>> pointSpan(const Points& points)
{
    return points;
}

} // namespace detail

auto fitBox(const std::ranges::contiguous_range auto& points)
{
    return fitBox(detail::pointSpan(points));
}

auto fitBoxSphere(const std::ranges::contiguous_range auto& points)
{
    return fitBoxSphere(detail::pointSpan(points));
}

auto fitRitterSphere(const std::ranges::contiguous_range auto& points)
{
    return fitRitterSphere(detail::pointSpan(points));
}

auto fitMinimalSphere(const std::ranges::contiguous_range auto& points)
{
    return fitMinimalSphere(detail::pointSpan(points));
}

auto fitOrientedBox(const std::ranges::contiguous_range auto& points)
{
    return fitOrientedBox(detail::pointSpan(points));
}

auto fitDop(const std::ranges::contiguous_range auto& points)
{
    return fitDop(detail::pointSpan(points));
}

auto fitHull(const std::ranges::contiguous_range auto& points)
{
    return fitHull(detail::pointSpan(points));
}

} // namespace gridtune
