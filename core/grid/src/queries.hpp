#pragma once

#include "tree.hpp"

#include <cmath>
#include <optional>

namespace gridtune::detail {

// Spheres and rays are measured in double, where the squares and differences of floats do not overflow.

template <int Dim, class Scalar>
Vec<Dim, double> widen(const Vec<Dim, Scalar>& point)
{
    Vec<Dim, double> wide;
    for (int axis = 0; axis < Dim; ++axis)
        wide[axis] = static_cast<double>(point[axis]);
    return wide;
}

template <int Dim, class Scalar>
Box<Dim, double> widen(const Box<Dim, Scalar>& box)
{
    return {widen(box.min), widen(box.max)};
}

template <int Dim>
Box<Dim, double> boxAround(const Sphere<Dim, double>& sphere)
{
    Box<Dim, double> box;
    for (int axis = 0; axis < Dim; ++axis) {
        box.min[axis] = sphere.center[axis] - sphere.radius;
        box.max[axis] = sphere.center[axis] + sphere.radius;
    }
    return box;
}

template <int Dim>
bool reaches(const Sphere<Dim, double>& sphere, const Box<Dim, double>& box)
{
    double squared = 0;
    for (int axis = 0; axis < Dim; ++axis) {
        const double gap =
            sphere.center[axis] - std::clamp(sphere.center[axis], box.min[axis], box.max[axis]);
        squared += gap * gap;
    }
    return squared <= sphere.radius * sphere.radius;
}

/// How far along the ray it enters the box, from 0 to 1, if it does.
template <int Dim>
std::optional<double> entryOf(const Ray<Dim, double>& ray, const Box<Dim, double>& box)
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

template <int Dim>
bool isInLayers(const Tree<Dim>& tree, Id id, std::uint32_t layers)
{
    return (layers >> tree.slots()[id].layer & 1U) != 0;
}

/// Calls `visit(id)` at most once for each object in `layers`, and surely if its span meets `span`.
template <int Dim, class Visit>
void forEachCandidate(const Tree<Dim>& tree, const Span<Dim>& span, std::uint32_t layers, const Visit& visit)
{
    tree.forEachLeaf(span, [&](NodeIndex node, const Place<Dim>& place) {
        const unsigned starts = place.startsOf(span);
        for (const Entry entry : tree.entries(node)) {
            if ((entry.starts() | starts) == Place<Dim>::allAxes && isInLayers(tree, entry.id(), layers))
                visit(entry.id());
        }
    });
}

} // namespace gridtune::detail
