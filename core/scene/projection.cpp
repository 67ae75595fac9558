#include "core/scene/projection.hpp"

#include <gridtune/fit.hpp>

namespace gridtune {

Point Projection::forward() const
{
    return perpendicularTo(right, down);
}

Geometry Projection::flat(const Geometry& geometry) const
{
    if (const auto* ball = std::get_if<Ball>(&geometry))
        return Ball{flat(ball->center), ball->radius};
    const auto* box = std::get_if<Bounds>(&geometry);
    if (!box)
        return geometry;
    if (*this == Projection())
        return Bounds{flat(box->min), flat(box->max)};
    std::array<Point, 8> corners;
    for (unsigned corner = 0; corner < corners.size(); ++corner)
        corners[corner] = cornerOf(*box, corner) - box->min;
    return geometryOf({.kind = ShapeKind::Polygon, .points = outlineOf(corners)}, flat(box->min));
}

std::vector<Point> Projection::outlineOf(std::span<const Point> points) const
{
    std::vector<Vec<2, double>> seen;
    seen.reserve(points.size());
    for (const Point& point : points)
        seen.push_back(narrowed<2>(flat(point)));
    std::vector<Point> outline;
    for (const auto& corner : fitHull(seen).value_or(Hull<double>()).points)
        outline.push_back(widened(corner));
    return outline;
}

} // namespace gridtune
