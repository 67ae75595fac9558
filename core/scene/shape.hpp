#pragma once

#include "core/base/names.hpp"
#include "core/scene/space.hpp"

#include <memory>
#include <variant>
#include <vector>

namespace gridtune {

enum class ShapeKind { Point, Circle, Box, Capsule, Polygon, Polyline };
inline constexpr Names<ShapeKind, 6> shapeNames{{"point", "circle", "box", "capsule", "polygon", "polyline"}};
/// The kinds that a 3D scene has, where a circle is a sphere and a box cannot be turned.
inline constexpr Names<ShapeKind, 3> solidNames{{"point", "sphere", "box"}};

inline std::string_view nameOf(ShapeKind kind, int dimensions)
{
    return dimensions == 3 ? solidNames.of(kind) : shapeNames.of(kind);
}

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
Shape stockShape(ShapeKind kind, double width, int dimensions = 2);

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

// These two are inline, since every body of every frame goes through them several times.
inline Geometry translated(const Geometry& geometry, Point offset)
{
    if (const auto* ball = std::get_if<Ball>(&geometry))
        return translated(*ball, offset);
    if (const auto* figure = std::get_if<Figure>(&geometry))
        return Figure{figure->at + offset, figure->outline};
    return translated(std::get<Bounds>(geometry), offset);
}

inline Bounds boundsOf(const Geometry& geometry)
{
    if (const auto* ball = std::get_if<Ball>(&geometry))
        return grown({ball->center, ball->center}, ball->radius);
    if (const auto* figure = std::get_if<Figure>(&geometry))
        return translated(figure->outline->bounds, figure->at);
    return std::get<Bounds>(geometry);
}

/// Where the origin of its shape lies: the `at` of an object.
inline Point anchorOf(const Geometry& geometry)
{
    if (const auto* ball = std::get_if<Ball>(&geometry))
        return ball->center;
    if (const auto* figure = std::get_if<Figure>(&geometry))
        return figure->at;
    return centerOf(std::get<Bounds>(geometry));
}

/// The area, or in 3D the volume. That of a polygon that crosses itself is only a rough guide.
double measureOf(const Geometry& geometry, int dimensions);

} // namespace gridtune
