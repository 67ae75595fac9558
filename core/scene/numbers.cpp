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

Query roundedToFixed(Query query)
{
    if (auto* overlap = std::get_if<OverlapQuery>(&query.form)) {
        if (auto* figure = std::get_if<Figure>(&overlap->shape))
            figure->outline = std::make_shared<const Outline>(roundedToFixed(figure->outline->shape));
        overlap->shape = roundedToFixed(overlap->shape);
    } else if (auto* ray = std::get_if<RayQuery>(&query.form)) {
        ray->ray = {rounded(ray->ray.from), rounded(ray->ray.to)};
    } else {
        auto& nearest = std::get<NearestQuery>(query.form);
        nearest.at = rounded(nearest.at);
        if (std::isfinite(nearest.range))
            nearest.range = rounded(nearest.range);
    }
    return query;
}

} // namespace gridtune
