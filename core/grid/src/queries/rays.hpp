#pragma once

// Whether a ray hits a box, and which of two boxes it hits first. Both are decided exactly.

#include "core/grid/src/tree/tree.hpp"
#include "crossing.hpp"

#include <gridtune/grid.hpp>

#include <algorithm>
#include <optional>

namespace gridtune::detail {

/// Where the ray enters the box, if it does. The box may be endless.
template <int Dim, class Scalar, class Edge>
std::optional<Crossing<Edge>> crossingInto(const Ray<Dim, Scalar>& ray, const Box<Dim, Edge>& box)
{
    Crossing<Edge> enter(0, 1, 0);
    Crossing<Edge> leave(0, 1, 1);
    for (int axis = 0; axis < Dim; ++axis) {
        const Edge from = ray.from[axis];
        const Edge to = ray.to[axis];
        if (std::max(from, to) < box.min[axis] || box.max[axis] < std::min(from, to))
            return std::nullopt;
        if (from == to)
            continue;
        enter = std::max(enter, {from, to, std::clamp(from, box.min[axis], box.max[axis])});
        leave = std::min(leave, {from, to, std::clamp(to, box.min[axis], box.max[axis])});
    }
    return leave < enter ? std::nullopt : std::optional(enter);
}

/// A number above every fraction that may have been computed as `fraction`.
template <std::floating_point Real>
Real pastRounding(Real fraction)
{
    return fraction * (1 + 8 * std::numeric_limits<Real>::epsilon()) + std::numeric_limits<Real>::min();
}

inline Fixed pastRounding(Fixed fraction)
{
    return fraction + Fixed::fromRaw(1);
}

/// The fractions of a ray between which it is inside a box, each rounded up to three times.
struct Passage {
    double enter = 0;
    double leave = 1; ///< Before `enter` for a miss.
};

template <int Dim, std::floating_point Real, std::floating_point Edge>
inline Passage passageThrough(const Ray<Dim, Real>& ray, const Box<Dim, Edge>& box)
{
    std::array<double, Dim> enter{};
    std::array<double, Dim> leave{};
    for (int axis = 0; axis < Dim; ++axis) {
        // In double, the difference of two floats never overflows, nor that of two halved doubles.
        const bool overflows = std::same_as<Real, double> && std::isinf(ray.to[axis] - ray.from[axis]);
        const double scale = overflows ? 0.5 : 1;
        const double start = scale * ray.from[axis];
        const double travel = scale * ray.to[axis] - start;
        if (travel == 0) {
            if (start < box.min[axis] || start > box.max[axis])
                return {1, 0};
            leave[axis] = 1;
            continue;
        }
        // An index, since a branch on the direction would be mispredicted.
        const std::array sides{scale * box.min[axis], scale * box.max[axis]};
        enter[axis] = (sides[travel < 0] - start) / travel;
        leave[axis] = (sides[travel > 0] - start) / travel;
    }
    for (int axis = 1; axis < Dim; ++axis) {
        enter[0] = std::max(enter[0], enter[axis]);
        leave[0] = std::min(leave[0], leave[axis]);
    }
    return {std::max(0.0, enter[0]), std::min(1.0, leave[0])};
}

/// How far along the ray it enters the box, from 0 to 1, if it does. Only the fraction is rounded.
template <int Dim, std::floating_point Real, std::floating_point Edge>
inline std::optional<Edge> entryOf(const Ray<Dim, Real>& ray, const Box<Dim, Edge>& box)
{
    const auto [enter, leave] = passageThrough(ray, box);
    if (pastRounding(enter) <= leave || (enter < pastRounding(leave) && crossingInto(ray, box)))
        return static_cast<Edge>(enter);
    return std::nullopt;
}

template <int Dim>
std::optional<Fixed> entryOf(const Ray<Dim, Fixed>& ray, const Box<Dim, Fixed>& box)
{
    const auto entry = crossingInto(ray, box);
    return entry ? std::optional(entry->partOf(1)) : std::nullopt;
}

/// Nearest first, and by id among equals. `boxes` is indexed by id.
template <int Dim, class Scalar>
bool comesFirst(const RayHit<Scalar>& a, const RayHit<Scalar>& b, const Ray<Dim, Scalar>& ray,
                const Box<Dim, Scalar>* boxes)
{
    if (pastRounding(a.fraction) <= b.fraction)
        return true;
    if (pastRounding(b.fraction) <= a.fraction || a.id == b.id)
        return false;
    // On a long ray, one step of a fraction can hold a whole world.
    const Crossing<Scalar> intoA = *crossingInto(ray, boxes[a.id]);
    const Crossing<Scalar> intoB = *crossingInto(ray, boxes[b.id]);
    return a.id < b.id ? !(intoB < intoA) : intoA < intoB;
}

/// The test of a cell's catchment by which a ray's work is counted. It lets rounding decide a near miss.
template <int Dim, class Scalar, class Edge>
bool nearlyMeets(const Ray<Dim, Scalar>& ray, const Box<Dim, Edge>& box)
{
    if constexpr (std::same_as<Scalar, Fixed>) {
        return crossingInto(ray, box).has_value();
    } else {
        const auto [enter, leave] = passageThrough(ray, box);
        return enter <= leave;
    }
}

/// Calls `visit(node)` for each leaf that the ray may pass through.
template <int Dim, class Scalar, class Visit>
void forEachLeafOn(const Ray<Dim, Scalar>& ray, const Tree<Dim>& tree, const Lattice<Dim, Scalar>& lattice,
                   const Visit& visit)
{
    tree.walk([&](NodeIndex node, const Place<Dim>& place) {
        if (!nearlyMeets(ray, lattice.catchmentOf(place)))
            return false;
        if (tree.node(node).isLeaf())
            visit(node);
        return true;
    });
}

} // namespace gridtune::detail
