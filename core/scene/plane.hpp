#pragma once

#include <gridtune/geometry.hpp>

#include <algorithm>

namespace gridtune {

// Scenes hold doubles, whatever number type the grid runs in.
using Point = Vec<2, double>;
using Bounds = Box<2, double>;
using Ball = Sphere<2, double>;

inline constexpr int dimensions = 2;

inline double cross(Point a, Point b)
{
    return a.x * b.y - a.y * b.x;
}

double lengthOf(Point offset);
/// The unit vector at `degrees` from +x toward +y. Exact for quarter turns.
Point heading(double degrees);
double degreesOf(Point offset);
Point rotated(Point point, double degrees);

inline Point centerOf(const Bounds& bounds)
{
    return (bounds.min + bounds.max) * 0.5;
}

inline Point sizeOf(const Bounds& bounds)
{
    return bounds.max - bounds.min;
}

/// From two opposite corners, in either order.
inline Bounds spanning(Point a, Point b)
{
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

inline Bounds centered(Point center, Point size)
{
    return {center - size * 0.5, center + size * 0.5};
}

inline Bounds united(const Bounds& a, const Bounds& b)
{
    return {spanning(a.min, b.min).min, spanning(a.max, b.max).max};
}

inline Bounds grown(const Bounds& bounds, double margin)
{
    return {bounds.min - Point{margin, margin}, bounds.max + Point{margin, margin}};
}

inline Bounds shifted(const Bounds& bounds, Point offset)
{
    return {bounds.min + offset, bounds.max + offset};
}

} // namespace gridtune
