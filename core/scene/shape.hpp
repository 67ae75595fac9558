#pragma once

#include "core/scene/names.hpp"
#include "core/scene/plane.hpp"

#include <memory>
#include <variant>
#include <vector>

namespace gridtune {

enum class ShapeKind { Point, Circle, Box, Capsule, Polygon, Polyline };
inline constexpr Names<ShapeKind, 6> shapeNames{{"point", "circle", "box", "capsule", "polygon", "polyline"}};

/// A shape as the user gave it, about its own origin. Fields that its kind does not use stay zero.
struct Shape {
    ShapeKind kind = ShapeKind::Point;
    double radius = 0;
    Point size{};
    double angle = 0; ///< In degrees, from +x toward +y.
    std::vector<Point> points{};

    bool hasRadius() const { return kind == ShapeKind::Circle || kind == ShapeKind::Capsule; }
    bool hasSize() const { return kind == ShapeKind::Box; }
    bool hasPoints() const { return kind >= ShapeKind::Capsule; }
    bool hasAngle() const { return hasSize() || hasPoints(); }
    bool operator==(const Shape&) const = default;
};

/// A shape of this kind that is `width` across, for brushes and emitters.
Shape stockShape(ShapeKind kind, double width);

/// A shape worked out once as a chain of points, already rotated.
struct Outline {
    explicit Outline(Shape source);

    Shape shape;
    std::vector<Point> points;
    bool filled = false; ///< Closed, and solid by the non-zero winding rule.
    Bounds bounds;       ///< With the radius.
};

struct Figure {
    Point at;
    std::shared_ptr<const Outline> outline;
};

/// A shape at its place. Points, circles and upright boxes are the bulk of any scene, so they need no
/// outline.
using Geometry = std::variant<Ball, Bounds, Figure>;

Geometry geometryOf(const Shape& shape, Point at = {});
Geometry shifted(const Geometry& geometry, Point offset);
Bounds boundsOf(const Geometry& geometry);

} // namespace gridtune
