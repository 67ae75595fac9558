#pragma once

#include <gridtune/geometry.hpp>
#include <gridtune/volumes.hpp>

#include <algorithm>
#include <functional>
#include <string_view>

namespace gridtune {

// Scenes hold doubles, whatever number type the grid runs in. A 2D scene lies in the plane z = 0,
// where a circle is a ball that nothing meets above or below, so most code serves both alike.
using Point = Vec<3, double>;
using Bounds = Box<3, double>;
using Ball = Sphere<3, double>;
using Segment = Ray<3, double>;

inline constexpr int axisCount = 3;
inline constexpr std::string_view axisNames = "xyz";

/// 2 or 3. Only a 3D world has any extent along z.
inline int dimensionsOf(const Bounds& world)
{
    return world.min.z == 0 && world.max.z == 0 ? 2 : 3;
}

/// The first `Dim` coordinates, each passed through `convert`.
template <int Dim, class Convert = std::identity>
auto narrowed(Point point, const Convert& convert = {})
{
    Vec<Dim, std::remove_cvref_t<decltype(convert(point.x))>> result;
    for (int axis = 0; axis < Dim; ++axis)
        result[axis] = convert(point[axis]);
    return result;
}

template <int Dim, class Scalar>
Point widened(const Vec<Dim, Scalar>& point)
{
    Point result;
    for (int axis = 0; axis < Dim; ++axis)
        result[axis] = static_cast<double>(point[axis]);
    return result;
}

template <int Dim, class Scalar>
Bounds widened(const Box<Dim, Scalar>& box)
{
    return {widened(box.min), widened(box.max)};
}

/// `value` along each axis that a scene has.
inline Point diagonal(double value, int dimensions)
{
    return {value, value, dimensions == 3 ? value : 0};
}

/// Of the x and y parts.
inline double cross(Point a, Point b)
{
    return a.x * b.y - a.y * b.x;
}

/// Their cross product.
inline Point perpendicularTo(Point a, Point b)
{
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, cross(a, b)};
}

double lengthOf(Point offset);
/// In the same direction. An offset of no length stays as it is.
Point withLength(Point offset, double length);
/// The unit vector at `degrees` from +x toward +y, raised by `pitch` degrees toward +z. Exact for
/// quarter turns.
Point heading(double degrees, double pitch = 0);
double degreesOf(Point offset);
double pitchOf(Point offset);
/// The pitch below which `share` of all directions in space lie.
double pitchAt(double share);
/// About the z axis.
Point rotated(Point point, double degrees);

inline Point centerOf(const Bounds& bounds)
{
    return (bounds.min + bounds.max) * 0.5;
}

inline Point sizeOf(const Bounds& bounds)
{
    return bounds.max - bounds.min;
}

inline double longestSideOf(const Bounds& bounds)
{
    const Point size = sizeOf(bounds);
    return std::max({size.x, size.y, size.z});
}

/// Bit n of `number` picks the maximum along axis n.
inline Point cornerOf(const Bounds& bounds, unsigned number)
{
    Point corner;
    for (int axis = 0; axis < axisCount; ++axis)
        corner[axis] = (number >> axis & 1U) != 0 ? bounds.max[axis] : bounds.min[axis];
    return corner;
}

/// From two opposite corners, in either order.
inline Bounds spanning(Point a, Point b)
{
    return {{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
            {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}};
}

inline Bounds centered(Point center, Point size)
{
    return {center - size * 0.5, center + size * 0.5};
}

inline Bounds united(const Bounds& a, const Bounds& b)
{
    return {spanning(a.min, b.min).min, spanning(a.max, b.max).max};
}

/// The part of `box` that is within `limit`. What lies wholly outside is flattened against it.
inline Bounds cutTo(const Bounds& limit, Bounds box)
{
    for (int axis = 0; axis < axisCount; ++axis) {
        box.min[axis] = std::clamp(box.min[axis], limit.min[axis], limit.max[axis]);
        box.max[axis] = std::clamp(box.max[axis], limit.min[axis], limit.max[axis]);
    }
    return box;
}

inline Bounds grown(const Bounds& bounds, double margin)
{
    return {bounds.min - diagonal(margin, 3), bounds.max + diagonal(margin, 3)};
}

} // namespace gridtune
