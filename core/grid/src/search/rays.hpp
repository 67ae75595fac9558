#pragma once

#include "core/grid/src/tree/tree.hpp"

#include <gridtune/grid.hpp>

#include <algorithm>
#include <optional>
#include <tuple>

namespace gridtune::detail {

/// How far along the ray it enters the box, from 0 to 1, if it does. Measured in double, where the
/// differences of floats do not overflow.
template <int Dim, std::floating_point Real, std::floating_point Edge>
std::optional<double> exactEntryOf(const Ray<Dim, Real>& ray, const Box<Dim, Edge>& box)
{
    double enter = 0;
    double leave = 1;
    for (int axis = 0; axis < Dim; ++axis) {
        const double start = ray.from[axis];
        const double travel = ray.to[axis] - start;
        if (travel == 0) {
            if (start < box.min[axis] || start > box.max[axis])
                return std::nullopt;
            continue;
        }
        const double atMin = (box.min[axis] - start) / travel;
        const double atMax = (box.max[axis] - start) / travel;
        enter = std::max(enter, std::min(atMin, atMax));
        leave = std::min(leave, std::max(atMin, atMax));
    }
    return enter <= leave ? std::optional(enter) : std::nullopt;
}

template <int Dim, std::floating_point Real, std::floating_point Edge>
std::optional<Real> entryOf(const Ray<Dim, Real>& ray, const Box<Dim, Edge>& box)
{
    const std::optional<double> entry = exactEntryOf(ray, box);
    return entry ? std::optional(static_cast<Real>(*entry)) : std::nullopt;
}

/// A part of a ray's length, from 0 to 1. It is kept undivided, so that comparisons are exact.
struct Ratio {
    std::uint64_t part = 0;
    std::uint64_t whole = 1;

    bool operator<(Ratio other) const
    {
        return fullProduct(part, other.whole) < fullProduct(other.part, whole);
    }

    Fixed roundedDown() const
    {
        return Fixed::fromRaw(static_cast<std::int64_t>(quotient(fullProduct(part, Fixed(1).raw()), whole)));
    }
};

template <int Dim>
std::optional<Ratio> exactEntryOf(const Ray<Dim, Fixed>& ray, const Box<Dim, Fixed>& box)
{
    Ratio enter{0, 1};
    Ratio leave{1, 1};
    for (int axis = 0; axis < Dim; ++axis) {
        const Fixed from = ray.from[axis];
        const Fixed to = ray.to[axis];
        if (std::max(from, to) < box.min[axis] || box.max[axis] < std::min(from, to))
            return std::nullopt;
        if (from == to)
            continue;
        const auto nearestTo = [&](Fixed end) {
            const Fixed inside = std::clamp(end, box.min[axis], box.max[axis]);
            return Ratio{absoluteDifference(inside.raw(), from.raw()),
                         absoluteDifference(to.raw(), from.raw())};
        };
        enter = std::max(enter, nearestTo(from));
        leave = std::min(leave, nearestTo(to));
    }
    return leave < enter ? std::nullopt : std::optional(enter);
}

template <int Dim>
std::optional<Fixed> entryOf(const Ray<Dim, Fixed>& ray, const Box<Dim, Fixed>& box)
{
    const std::optional<Ratio> entry = exactEntryOf(ray, box);
    return entry ? std::optional(entry->roundedDown()) : std::nullopt;
}

/// Calls `visit(node)` for each leaf that the ray may pass through.
template <int Dim, class Scalar, class Visit>
void forEachLeafOn(const Ray<Dim, Scalar>& ray, const Tree<Dim>& tree, const Lattice<Dim, Scalar>& lattice,
                   const Visit& visit)
{
    tree.walk([&](NodeIndex node, const Place<Dim>& place) {
        if (!exactEntryOf(ray, lattice.catchmentOf(place)))
            return false;
        if (tree.node(node).isLeaf())
            visit(node);
        return true;
    });
}

/// Nearest first, and by id among equals. `boxes` is indexed by id.
template <int Dim, class Scalar>
bool comesFirst(const RayHit<Scalar>& a, const RayHit<Scalar>& b, const Ray<Dim, Scalar>& ray,
                const Box<Dim, Scalar>* boxes)
{
    // On a long ray, one step of a fraction can hold several walls.
    if (a.fraction == b.fraction && a.id != b.id) {
        return std::pair(*exactEntryOf(ray, boxes[a.id]), a.id) <
               std::pair(*exactEntryOf(ray, boxes[b.id]), b.id);
    }
    return std::tie(a.fraction, a.id) < std::tie(b.fraction, b.id);
}

} // namespace gridtune::detail
