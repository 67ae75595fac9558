#include "core/formats/tiled/placement.hpp"

#include <cmath>

namespace gridtune::tiled {
namespace {

/// An ellipse has four times as many corners, which keeps it within 0.5% of the true curve.
constexpr int stepsPerQuarter = 8;

/// From an object's own pixels, with its position as their origin.
Transform frameOf(const MapObject& object)
{
    const Point across = heading(object.rotation);
    return {object.at, across, {-across.y, across.x}};
}

/// A tile that is drawn at `size`. With its axes swapped, it still has the same bottom left corner.
Transform transformOfTile(const TileUse& use, Point bottomLeft, Point size)
{
    const Tileset& tileset = *use.tileset;
    const Point own = tileset.tile(use.id).size;
    Point scale{size.x / own.x, size.y / own.y};
    if (tileset.keepsAspect)
        scale.x = scale.y = std::min(scale.x, scale.y);

    Transform turn{.xAxis = {scale.x, 0}, .yAxis = {0, scale.y}};
    if ((use.flags & flipsDiagonally) != 0) {
        turn = Transform{.xAxis = {0, 1}, .yAxis = {1, 0}} * turn;
        std::swap(size.x, size.y);
    }
    const Transform mirror{.origin = bottomLeft + Point{size.x / 2 + tileset.offset.x * scale.x,
                                                        tileset.offset.y * scale.y - size.y / 2},
                           .xAxis = {(use.flags & flipsHorizontally) != 0 ? -1.0 : 1.0, 0},
                           .yAxis = {0, (use.flags & flipsVertically) != 0 ? -1.0 : 1.0}};
    return mirror * turn * Transform{own * -0.5};
}

// These two allow for rounding.

bool areAlike(double a, double b)
{
    return std::abs(a - b) <= 1e-12 * std::max(a, b);
}

bool arePerpendicular(Point a, Point b)
{
    return std::abs(a.x * b.x + a.y * b.y) <= 1e-12 * lengthOf(a) * lengthOf(b);
}

Shape withPoints(ShapeKind kind, std::vector<Point> points, const Transform& transform)
{
    for (Point& point : points)
        point = transform.ofOffset(point);
    return {.kind = kind, .points = std::move(points)};
}

// The next three are about the centre of the object, whose own sides are `size`.

Shape rectangleShape(Point size, const Transform& transform)
{
    const Point across = transform.xAxis * size.x;
    const Point down = transform.yAxis * size.y;
    if (across.y == 0 && down.x == 0)
        return {.kind = ShapeKind::Box, .size = {std::abs(across.x), std::abs(down.y)}};
    if (across.x == 0 && down.y == 0)
        return {.kind = ShapeKind::Box, .size = {std::abs(down.x), std::abs(across.y)}};
    if (arePerpendicular(across, down))
        return {.kind = ShapeKind::Box,
                .size = {lengthOf(across), lengthOf(down)},
                .angle = size.x == 0 ? degreesOf(down) - 90 : degreesOf(across)};
    const Point half = size * 0.5;
    return withPoints(ShapeKind::Polygon, {half * -1.0, {half.x, -half.y}, half, {-half.x, half.y}},
                      transform);
}

Shape ellipseShape(Point size, const Transform& transform)
{
    const Transform fromCircle = transform * Transform{.xAxis = {size.x / 2, 0}, .yAxis = {0, size.y / 2}};
    const double radius = lengthOf(fromCircle.xAxis);
    if (arePerpendicular(fromCircle.xAxis, fromCircle.yAxis) && areAlike(radius, lengthOf(fromCircle.yAxis)))
        return {.kind = ShapeKind::Circle, .radius = radius};
    std::vector<Point> corners;
    corners.reserve(std::size_t{4} * stepsPerQuarter);
    for (int step = 0; step < 4 * stepsPerQuarter; ++step)
        corners.push_back(heading(90.0 * step / stepsPerQuarter));
    return withPoints(ShapeKind::Polygon, std::move(corners), fromCircle);
}

Shape capsuleShape(Point size, const Transform& transform)
{
    const double radius = std::min(size.x, size.y) / 2;
    const Point end = size * 0.5 - Point{radius, radius};
    const double scale = lengthOf(transform.xAxis);
    if (arePerpendicular(transform.xAxis, transform.yAxis) && areAlike(scale, lengthOf(transform.yAxis))) {
        Shape capsule = withPoints(ShapeKind::Capsule, {end * -1.0, end}, transform);
        capsule.radius = radius * scale;
        return capsule;
    }
    std::vector<Point> corners;
    for (const double side : {1.0, -1.0}) {
        for (int step = -stepsPerQuarter; step <= stepsPerQuarter; ++step)
            corners.push_back((end + heading(degreesOf(end) + 90.0 * step / stepsPerQuarter) * radius) *
                              side);
    }
    return withPoints(ShapeKind::Polygon, std::move(corners), transform);
}

Shape sizedShape(const MapObject& object, const Transform& transform)
{
    const Point size{std::abs(object.size.x), std::abs(object.size.y)};
    if (size == Point{})
        return {};
    if (object.form == Form::Rectangle || size.x == 0 || size.y == 0)
        return rectangleShape(size, transform);
    return object.form == Form::Ellipse || size.x == size.y ? ellipseShape(size, transform)
                                                            : capsuleShape(size, transform);
}

} // namespace

Transform transformOfCell(const TileUse& use, Point cell, Point cellSize)
{
    return transformOfTile(use, {cell.x * cellSize.x, (cell.y + 1) * cellSize.y},
                           use.tileset->fillsCell ? cellSize : use.tileset->tile(use.id).size);
}

Transform transformOfTileObject(const MapObject& object)
{
    const TileUse& use = *object.tile;
    Point size = object.size;
    for (const int axis : {0, 1})
        size[axis] = size[axis] == 0 ? use.tileset->tile(use.id).size[axis] : size[axis];
    const Point alignment = use.tileset->alignment;
    return frameOf(object) * transformOfTile(use, {-alignment.x * size.x, (1 - alignment.y) * size.y}, size);
}

Object placed(const MapObject& object, const Transform& outer)
{
    const Transform transform = outer * frameOf(object);
    if (object.form == Form::Point)
        return {.at = transform.origin};
    if (object.form != Form::Polygon && object.form != Form::Polyline)
        return {.shape = sizedShape(object, transform), .at = transform.of(object.size * 0.5)};
    const std::vector<Point>& points = *object.points;
    if (points.size() == 1)
        return {.at = transform.of(points.front())};
    const bool isFilled = object.form == Form::Polygon && points.size() > 2;
    return {.shape = withPoints(isFilled ? ShapeKind::Polygon : ShapeKind::Polyline, points, transform),
            .at = transform.origin};
}

} // namespace gridtune::tiled
