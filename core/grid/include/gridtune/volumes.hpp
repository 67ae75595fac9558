#pragma once

// Spheres and the three forms of a box, for `Dim` 2 or 3 and `Scalar` float, double or Fixed.
//
// All are closed, so touching counts, and no size or radius may be negative. In Fixed every test is
// exact within `fixedLimit`. In double, lengths other than 0 must lie between 1e-150 and 1e150.

#include <gridtune/detail/arithmetic.hpp>
#include <gridtune/fixed.hpp>
#include <gridtune/geometry.hpp>

#include <algorithm>

namespace gridtune {

template <int Dim, class Scalar>
struct SizedBox {
    Vec<Dim, Scalar> min;
    Vec<Dim, Scalar> size;

    constexpr bool operator==(const SizedBox&) const = default;
};

template <int Dim, class Scalar>
struct CenteredBox {
    Vec<Dim, Scalar> center;
    Vec<Dim, Scalar> halfSize;

    constexpr bool operator==(const CenteredBox&) const = default;
};

using SizedBox2 = SizedBox<2, float>;
using SizedBox3 = SizedBox<3, float>;
using CenteredBox2 = CenteredBox<2, float>;
using CenteredBox3 = CenteredBox<3, float>;

// A conversion that cannot be exact rounds outward, so its result always holds its argument.

template <int Dim, class Scalar>
constexpr Box<Dim, Scalar> toBox(const SizedBox<Dim, Scalar>& box)
{
    return {box.min, detail::sumRoundedUp(box.min, box.size)};
}

template <int Dim, class Scalar>
constexpr Box<Dim, Scalar> toBox(const CenteredBox<Dim, Scalar>& box)
{
    return {-detail::sumRoundedUp(-box.center, box.halfSize), detail::sumRoundedUp(box.center, box.halfSize)};
}

template <int Dim, class Scalar>
constexpr SizedBox<Dim, Scalar> toSized(const Box<Dim, Scalar>& box)
{
    return {box.min, detail::sumRoundedUp(box.max, -box.min)};
}

template <int Dim, class Scalar>
constexpr SizedBox<Dim, Scalar> toSized(const CenteredBox<Dim, Scalar>& box)
{
    return toSized(toBox(box));
}

/// In Fixed, a side of an odd number of steps has no middle, and grows by one step at its minimum.
template <int Dim, class Scalar>
constexpr CenteredBox<Dim, Scalar> toCentered(const Box<Dim, Scalar>& box)
{
    CenteredBox<Dim, Scalar> result;
    for (int axis = 0; axis < Dim; ++axis) {
        const Scalar center = detail::halfway(box.min[axis], box.max[axis]);
        result.center[axis] = center;
        result.halfSize[axis] = std::max<Scalar>(detail::sumRoundedUp(box.max[axis], -center),
                                                 detail::sumRoundedUp(center, -box.min[axis]));
    }
    return result;
}

template <int Dim, class Scalar>
constexpr CenteredBox<Dim, Scalar> toCentered(const SizedBox<Dim, Scalar>& box)
{
    return toCentered(toBox(box));
}

/// Holds the corners, since the radius is rounded up.
template <int Dim, class Scalar>
constexpr Sphere<Dim, Scalar> sphereAround(const Box<Dim, Scalar>& box)
{
    const CenteredBox<Dim, Scalar> centered = toCentered(box);
    return {centered.center, detail::lengthRoundedUp(centered.halfSize)};
}

template <int Dim, class Scalar>
constexpr Box<Dim, Scalar> boxAround(const Sphere<Dim, Scalar>& sphere)
{
    CenteredBox<Dim, Scalar> box{sphere.center, {}};
    for (int axis = 0; axis < Dim; ++axis)
        box.halfSize[axis] = sphere.radius;
    return toBox(box);
}

template <int Dim, class Scalar>
constexpr Box<Dim, Scalar> translated(const Box<Dim, Scalar>& box, const Vec<Dim, Scalar>& offset)
{
    return {box.min + offset, box.max + offset};
}

template <int Dim, class Scalar>
constexpr SizedBox<Dim, Scalar> translated(const SizedBox<Dim, Scalar>& box, const Vec<Dim, Scalar>& offset)
{
    return {box.min + offset, box.size};
}

template <int Dim, class Scalar>
constexpr CenteredBox<Dim, Scalar> translated(const CenteredBox<Dim, Scalar>& box,
                                              const Vec<Dim, Scalar>& offset)
{
    return {box.center + offset, box.halfSize};
}

template <int Dim, class Scalar>
constexpr Sphere<Dim, Scalar> translated(const Sphere<Dim, Scalar>& sphere, const Vec<Dim, Scalar>& offset)
{
    return {sphere.center + offset, sphere.radius};
}

// In floating point, rounding may close a gap between two boxes, but never opens one.

template <int Dim, class Scalar>
constexpr bool overlaps(const SizedBox<Dim, Scalar>& a, const SizedBox<Dim, Scalar>& b)
{
    return overlaps(Box<Dim, Scalar>{a.min, a.min + a.size}, Box<Dim, Scalar>{b.min, b.min + b.size});
}

template <int Dim, class Scalar>
constexpr bool overlaps(const CenteredBox<Dim, Scalar>& a, const CenteredBox<Dim, Scalar>& b)
{
    for (int axis = 0; axis < Dim; ++axis) {
        const Scalar offset = a.center[axis] - b.center[axis];
        if (std::max<Scalar>(offset, -offset) > a.halfSize[axis] + b.halfSize[axis])
            return false;
    }
    return true;
}

// These compare squared lengths, so that Fixed needs no square root. Float is measured in double.

template <int Dim, class Scalar>
constexpr bool overlaps(const Sphere<Dim, Scalar>& a, const Sphere<Dim, Scalar>& b)
{
    return detail::squaredGap(a.center, b.center) <= detail::squaredGap(a.radius, -b.radius);
}

template <int Dim, class Scalar>
constexpr bool overlaps(const Sphere<Dim, Scalar>& sphere, const Box<Dim, Scalar>& box)
{
    Sphere<Dim, Scalar> nearest;
    for (int axis = 0; axis < Dim; ++axis)
        nearest.center[axis] = std::clamp(sphere.center[axis], box.min[axis], box.max[axis]);
    return overlaps(sphere, nearest);
}

template <int Dim, class Scalar>
constexpr bool overlaps(const Box<Dim, Scalar>& box, const Sphere<Dim, Scalar>& sphere)
{
    return overlaps(sphere, box);
}

} // namespace gridtune
