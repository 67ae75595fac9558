#pragma once

#include "core/scene/shape.hpp"

#include <span>

namespace gridtune {

/// A parallel view of space, given by the unit vectors that run across the picture and down it.
/// The plain one shows a 2D scene as it is.
struct Projection {
    Point right{1, 0, 0};
    Point down{0, 1, 0};

    /// Away from the viewer.
    Point forward() const;
    /// Where a point is in the picture, which lies in the plane z = 0.
    Point flat(Point point) const { return {dot(point, right), dot(point, down)}; }
    /// A shape's silhouette. A figure belongs to a 2D scene, and stays as it is.
    Geometry flat(const Geometry& geometry) const;
    /// The corners, in order, of the silhouette of the convex solid around `points`.
    std::vector<Point> outlineOf(std::span<const Point> points) const;

    bool operator==(const Projection&) const = default;
};

} // namespace gridtune
