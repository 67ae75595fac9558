#include "core/scene/editing/handles.hpp"

#include <cmath>

namespace gridtune {
namespace {

/// The point that a circle's or a capsule's radius is measured from.
Point middleOf(const Object& object, const Outline& outline)
{
    return object.at + (outline.points.front() + outline.points.back()) * 0.5;
}

/// Across a capsule, so that the radius handle stays clear of its ends.
Point radiusDirection(const Outline& outline)
{
    const Point along = outline.points.back() - outline.points.front();
    return along == Point{} ? Point{1, 0} : heading(degreesOf(along) + 90);
}

} // namespace

std::vector<Handle> handlesOf(const Object& object, double turnGap)
{
    const Shape& shape = object.shape;
    const Outline outline(shape);
    std::vector<Handle> handles;
    if (shape.hasRadius())
        handles.push_back(
            {Handle::Role::Radius, 0, middleOf(object, outline) + radiusDirection(outline) * shape.radius});
    if (!shape.hasAngle())
        return handles;

    double reach = 0;
    for (std::size_t i = 0; i < outline.points.size(); ++i) {
        handles.push_back({shape.hasSize() ? Handle::Role::Corner : Handle::Role::Vertex, i,
                           object.at + outline.points[i]});
        reach = std::max(reach, dot(outline.points[i], heading(shape.angle)));
    }
    handles.push_back(
        {Handle::Role::Turn, 0, object.at + heading(shape.angle) * (reach + shape.radius + turnGap)});
    return handles;
}

Object reshaped(Object object, const Handle& handle, Point to)
{
    Shape& shape = object.shape;
    const Outline outline(shape);
    switch (handle.role) {
    case Handle::Role::Radius: {
        const Point offset = to - middleOf(object, outline);
        shape.radius = shape.hasPoints() ? std::abs(dot(offset, radiusDirection(outline))) : lengthOf(offset);
        break;
    }
    case Handle::Role::Corner: {
        const Point opposite = object.at + outline.points[(handle.index + 2) % 4];
        shape.size = sizeOf(spanning({}, rotated(to - opposite, -shape.angle)));
        object.at = (opposite + to) * 0.5;
        break;
    }
    case Handle::Role::Vertex:
        shape.points[handle.index] = rotated(to - object.at, -shape.angle);
        break;
    default:
        shape.angle = std::round(degreesOf(to - object.at));
        break;
    }
    return object;
}

std::vector<Handle> handlesOf(const Query::Form& form)
{
    if (const auto* ray = std::get_if<RayQuery>(&form))
        return {{Handle::Role::Vertex, 1, ray->ray.to}};
    if (const auto* nearest = std::get_if<NearestQuery>(&form)) {
        if (!std::isfinite(nearest->range))
            return {};
        return {{Handle::Role::Radius, 0, nearest->at + Point{nearest->range, 0}}};
    }
    const Geometry& shape = std::get<OverlapQuery>(form).shape;
    if (const auto* ball = std::get_if<Ball>(&shape))
        return {{Handle::Role::Radius, 0, ball->center + Point{ball->radius, 0}}};
    std::vector<Handle> handles;
    handles.reserve(4);
    for (unsigned corner = 0; corner < 4; ++corner)
        handles.push_back({Handle::Role::Corner, corner, cornerOf(boundsOf(shape), corner)});
    return handles;
}

SceneQuery reshaped(SceneQuery query, const Query::Form& shown, const Handle& handle, Point to)
{
    const Point place = anchorOf(shown);
    if (auto* ray = std::get_if<RayForm>(&query.form)) {
        ray->to = to - place;
    } else if (auto* nearest = std::get_if<NearestForm>(&query.form)) {
        nearest->range = lengthOf(to - place);
    } else if (handle.role == Handle::Role::Radius) {
        query.form = OverlapForm{{ShapeKind::Circle, lengthOf(to - place)}};
    } else {
        // A box that rides keeps its middle, and any other its opposite corner.
        const Point opposite =
            query.carrier == SceneQuery::Carrier() ? place * 2.0 - handle.at : place * 2.0 - to;
        query.form = OverlapForm{{.kind = ShapeKind::Box, .size = sizeOf(spanning(opposite, to))}};
        if (query.carrier == SceneQuery::Carrier())
            query.at = (opposite + to) * 0.5;
    }
    return query;
}

Point anchorOf(const Query::Form& form)
{
    if (const auto* overlap = std::get_if<OverlapQuery>(&form))
        return anchorOf(overlap->shape);
    const auto* ray = std::get_if<RayQuery>(&form);
    return ray ? ray->ray.from : std::get<NearestQuery>(form).at;
}

} // namespace gridtune
