#include "core/scene/numbers.hpp"

#include <gridtune/fixed.hpp>

namespace gridtune {
namespace {

double rounded(double value)
{
    return static_cast<double>(Fixed::nearest(value));
}

} // namespace

Point roundedToFixed(Point point)
{
    return {rounded(point.x), rounded(point.y), rounded(point.z)};
}

Shape roundedToFixed(Shape shape)
{
    shape.radius = rounded(shape.radius);
    // An upright box is rounded by its corners. Rounding its size too would open gaps between tiles.
    if (shape.angle != 0)
        shape.size = roundedToFixed(shape.size);
    for (Point& point : shape.points)
        point = roundedToFixed(point);
    return shape;
}

Geometry roundedToFixed(const Geometry& geometry)
{
    if (const auto* ball = std::get_if<Ball>(&geometry))
        return Ball{roundedToFixed(ball->center), rounded(ball->radius)};
    if (const auto* figure = std::get_if<Figure>(&geometry))
        return Figure{roundedToFixed(figure->at), figure->outline};
    const auto& box = std::get<Bounds>(geometry);
    return Bounds{roundedToFixed(box.min), roundedToFixed(box.max)};
}

Query roundedToFixed(Query query)
{
    if (auto* overlap = std::get_if<OverlapQuery>(&query.form)) {
        if (auto* figure = std::get_if<Figure>(&overlap->shape))
            figure->outline = std::make_shared<const Outline>(roundedToFixed(figure->outline->shape));
        overlap->shape = roundedToFixed(overlap->shape);
    } else if (auto* ray = std::get_if<RayQuery>(&query.form)) {
        ray->ray = {roundedToFixed(ray->ray.from), roundedToFixed(ray->ray.to)};
    } else {
        auto& nearest = std::get<NearestQuery>(query.form);
        nearest.at = roundedToFixed(nearest.at);
        if (std::isfinite(nearest.range))
            nearest.range = rounded(nearest.range);
    }
    return query;
}

} // namespace gridtune
