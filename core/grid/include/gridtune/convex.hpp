#pragma once

// Convex volumes that fit more tightly than a box or a sphere, for float and double.
// All are closed, so touching counts as overlapping.

#include <gridtune/geometry.hpp>

#include <array>
#include <vector>

namespace gridtune {

/// A box at any angle. It may be flat.
template <int Dim, class Scalar>
struct OrientedBox {
    Vec<Dim, Scalar> center;
    std::array<Vec<Dim, Scalar>, Dim> axes; ///< Of length 1, at right angles.
    Vec<Dim, Scalar> halfSize;              ///< Along each of `axes`.

    constexpr bool operator==(const OrientedBox&) const = default;
};

/// A box with its corners cut off: a k-DOP of 8 sides in 2D and 14 in 3D.
/// It holds the points p with `min[i] <= dot(p, axes[i]) <= max[i]` for every i.
template <int Dim, class Scalar>
struct Dop {
    static constexpr int axisCount = Dim == 2 ? 4 : 7;
    /// The coordinate axes, then the diagonals, which are not of length 1.
    static constexpr std::array<Vec<Dim, Scalar>, axisCount> axes = [] {
        using Axes = std::array<Vec<Dim, Scalar>, axisCount>;
        if constexpr (Dim == 2)
            return Axes{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
        else
            return Axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}}};
    }();

    std::array<Scalar, axisCount> min{};
    std::array<Scalar, axisCount> max{};

    constexpr bool operator==(const Dop&) const = default;
};

/// A convex polygon, a segment or a point.
template <class Scalar>
struct Hull {
    /// Counter-clockwise when y points up, with none repeated and no three on a line.
    std::vector<Vec<2, Scalar>> points;

    bool operator==(const Hull&) const = default;
};

/// The sign of `cross(b - a, c - a)`, without rounding error: 1 if the points turn counter-clockwise when
/// y points up, -1 if clockwise, and 0 only if they are truly on one line.
int orientation(Vec<2, double> a, Vec<2, double> b, Vec<2, double> c);

/// The corners, which are rounded to the nearest number, not outward.
template <class Scalar>
Hull<Scalar> outlineOf(const Dop<2, Scalar>& dop);

/// A gap within the rounding error of the boxes' sizes counts as touching.
template <int Dim, class Scalar>
bool overlaps(const OrientedBox<Dim, Scalar>& a, const OrientedBox<Dim, Scalar>& b);

/// Compares along `Dop::axes`. That is exact in 2D. In 3D it passes some pairs that are apart edge to edge.
template <int Dim, class Scalar>
constexpr bool overlaps(const Dop<Dim, Scalar>& a, const Dop<Dim, Scalar>& b)
{
    for (int i = 0; i < Dop<Dim, Scalar>::axisCount; ++i) {
        if (a.max[i] < b.min[i] || b.max[i] < a.min[i])
            return false;
    }
    return true;
}

/// The same as `overlaps(a, translated(b, offsetOfB))`, without allocating.
template <class Scalar>
bool overlaps(const Hull<Scalar>& a, const Hull<Scalar>& b, Vec<2, Scalar> offsetOfB);

/// Exact, and linear in the points. A hull without points overlaps nothing.
template <class Scalar>
bool overlaps(const Hull<Scalar>& a, const Hull<Scalar>& b)
{
    return overlaps(a, b, Vec<2, Scalar>{});
}

template <int Dim, class Scalar>
constexpr OrientedBox<Dim, Scalar> translated(OrientedBox<Dim, Scalar> box, Vec<Dim, Scalar> offset)
{
    box.center = box.center + offset;
    return box;
}

template <int Dim, class Scalar>
constexpr Dop<Dim, Scalar> translated(Dop<Dim, Scalar> dop, Vec<Dim, Scalar> offset)
{
    for (int i = 0; i < Dop<Dim, Scalar>::axisCount; ++i) {
        const Scalar shift = dot(offset, Dop<Dim, Scalar>::axes[i]);
        dop.min[i] += shift;
        dop.max[i] += shift;
    }
    return dop;
}

/// Rounding may merge points or put them on a line, which `overlaps` allows for.
template <class Scalar>
Hull<Scalar> translated(Hull<Scalar> hull, Vec<2, Scalar> offset)
{
    for (Vec<2, Scalar>& point : hull.points)
        point = point + offset;
    return hull;
}

} // namespace gridtune
