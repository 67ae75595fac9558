#include "core/teaching/probe.hpp"

#include "core/grid/src/rays.hpp"
#include "core/scene/contact.hpp"

namespace gridtune {
namespace {

Point nearestOn(const Segment& ray, Point point)
{
    const Point along = ray.to - ray.from;
    const double squared = dot(along, along);
    return ray.from +
           along * (squared > 0 ? std::clamp(dot(point - ray.from, along) / squared, 0.0, 1.0) : 0);
}

bool crosses(const Segment& ray, const Geometry& geometry)
{
    if (const auto* box = std::get_if<Bounds>(&geometry))
        return detail::entryOf(ray, *box).has_value();
    if (const auto* ball = std::get_if<Ball>(&geometry))
        return touches(Ball{nearestOn(ray, ball->center)}, geometry);
    // Only a 2D scene has figures.
    return touches(geometryOf({.kind = ShapeKind::Polyline, .points = {ray.from, ray.to}}), geometry);
}

Geometry solidOf(const Probe& probe)
{
    const auto* ball = std::get_if<Ball>(&probe);
    return ball ? Geometry(*ball) : Geometry(std::get<Bounds>(probe));
}

} // namespace

Guest guestOf(const Probe& probe)
{
    const auto* ray = std::get_if<Segment>(&probe);
    return ray ? Guest{spanning(ray->from, ray->to), *ray} : Guest{boundsOf(solidOf(probe))};
}

bool probeTouches(const Probe& probe, const Geometry& geometry)
{
    const auto* ray = std::get_if<Segment>(&probe);
    return ray ? crosses(*ray, geometry) : touches(solidOf(probe), geometry);
}

} // namespace gridtune
