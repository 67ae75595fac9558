#include "core/scene/shape.hpp"

#include <gridtune/fit.hpp>

namespace gridtune {

Shape stockShape(ShapeKind kind, double width, int dimensions)
{
    const double half = width / 2;
    switch (kind) {
    case ShapeKind::Point:
        break;
    case ShapeKind::Circle:
        return {.kind = kind, .radius = half};
    case ShapeKind::Box:
        return {.kind = kind, .size = diagonal(width, dimensions)};
    case ShapeKind::Capsule:
        return {.kind = kind, .radius = half / 2, .points = {{-half / 2, 0}, {half / 2, 0}}};
    case ShapeKind::Polygon:
        return {.kind = kind, .points = {{half, 0}, {-half, half}, {-half, -half}}};
    case ShapeKind::Polyline:
        return {.kind = kind, .points = {{-half, 0}, {half, 0}}};
    }
    return {};
}

Outline::Outline(Shape source)
    : shape(std::move(source)),
      points(shape.points),
      filled(shape.hasSize() || shape.kind == ShapeKind::Polygon)
{
    if (shape.hasSize()) {
        const Point half = shape.size * 0.5;
        points = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
    }
    if (points.empty())
        points.emplace_back();
    for (Point& point : points)
        point = rotated(point, shape.angle);
    bounds = {points.front(), points.front()};
    for (const Point& point : points)
        bounds = united(bounds, {point, point});
    bounds = grown(bounds, shape.radius);
}

Geometry geometryOf(const Shape& shape, Point at)
{
    if (!shape.hasAngle())
        return Ball{at, shape.radius};
    if (shape.hasSize() && shape.angle == 0)
        return centered(at, shape.size);
    return Figure{at, std::make_shared<const Outline>(shape)};
}

double measureOf(const Geometry& geometry, int dimensions)
{
    if (const auto* ball = std::get_if<Ball>(&geometry))
        return dimensions == 3 ? measureOf(*ball) : measureOf(Sphere<2, double>{{}, ball->radius});
    if (const auto* box = std::get_if<Bounds>(&geometry))
        return dimensions == 3 ? measureOf(*box) : sizeOf(*box).x * sizeOf(*box).y;
    const Outline& outline = *std::get<Figure>(geometry).outline;
    const std::vector<Point>& points = outline.points;
    if (const double radius = outline.shape.radius; !outline.filled)
        return measureOf(Ball{{}, radius}, 2) + 2 * radius * lengthOf(points.back() - points.front());
    double twice = 0;
    for (std::size_t i = 2; i < points.size(); ++i)
        twice += cross(points[i - 1] - points[0], points[i] - points[0]);
    return std::abs(twice) / 2;
}

} // namespace gridtune
