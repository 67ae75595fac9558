#include "core/scene/numbers.hpp"

#include <gridtune/fixed.hpp>

namespace gridtune {
namespace {

double rounded(double value)
{
    return static_cast<double>(Fixed::nearest(value));
}

Point rounded(Point point)
{
    return {rounded(point.x), rounded(point.y), rounded(point.z)};
}

} // namespace

Shape roundedToFixed(Shape shape)
{
    shape.radius = rounded(shape.radius);
    // An upright box is rounded by its corners. Rounding its size too would open gaps between tiles.
    if (shape.angle != 0)
        shape.size = rounded(shape.size);
    for (Point& point : shape.points)
        point = rounded(point);
    return shape;
}

Geometry roundedToFixed(const Geometry& geometry)
{
    if (const auto* ball = std::get_if<Ball>(&geometry))
        return Ball{rounded(ball->center), rounded(ball->radius)};
    if (const auto* figure = std::get_if<Figure>(&geometry))
        return Figure{rounded(figure->at), figure->outline};
    const auto& box = std::get<Bounds>(geometry);
    return Bounds{rounded(box.min), rounded(box.max)};
}

} // namespace gridtune
