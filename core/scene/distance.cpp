#include "core/scene/distance.hpp"

#include "core/scene/chain.hpp"
#include "core/scene/contact.hpp"

namespace gridtune {
namespace {

constexpr double noHit = HUGE_VAL;

double distanceToSegment(Point point, const Segment& segment)
{
    const Point along = segment.to - segment.from;
    const Point offset = point - segment.from;
    if (dot(offset, along) <= 0)
        return lengthOf(offset);
    if (dot(offset, along) >= dot(along, along))
        return lengthOf(point - segment.to);
    return std::abs(cross(along, offset)) / lengthOf(along);
}

double distanceToChain(Point point, const Chain& chain)
{
    if (chain.encloses(point))
        return 0;
    double nearest = noHit;
    for (std::size_t i = 0; i < chain.segmentCount(); ++i)
        nearest = std::min(nearest, distanceToSegment(point, chain.segment(i)));
    return std::max(0.0, nearest - chain.radius());
}

/// Decides by squares, with no root or division, so that a graze in whole numbers is exact.
double entryIntoBall(const Segment& ray, const Ball& ball)
{
    const Point along = ray.to - ray.from;
    const Point offset = ball.center - ray.from;
    const double radiusSquared = ball.radius * ball.radius;
    if (dot(offset, offset) <= radiusSquared)
        return 0;
    const double ahead = dot(offset, along);
    if (ahead <= 0)
        return noHit;
    const Point aside = perpendicularTo(along, offset);
    const double spare = radiusSquared * dot(along, along) - dot(aside, aside);
    const Point fromEnd = ball.center - ray.to;
    if (ahead >= dot(along, along) ? dot(fromEnd, fromEnd) > radiusSquared : spare < 0)
        return noHit;
    const double length = lengthOf(along);
    return length > 0 ? (ahead - std::sqrt(std::max(0.0, spare))) / length : 0;
}

/// The two must overlap along each axis.
double entryIntoBox(const Segment& ray, const Bounds& box)
{
    const Point along = ray.to - ray.from;
    double enters = 0; // As shares of the ray.
    double leaves = 1;
    double distance = 0;
    for (int axis = 0; axis < axisCount; ++axis) {
        if (along[axis] == 0)
            continue;
        const double toNearSide = (along[axis] > 0 ? box.min : box.max)[axis] - ray.from[axis];
        const double toFarSide = (along[axis] > 0 ? box.max : box.min)[axis] - ray.from[axis];
        leaves = std::min(leaves, toFarSide / along[axis]);
        if (toNearSide / along[axis] > enters) {
            enters = toNearSide / along[axis];
            // In this order, a ray along an axis gets its distance with no rounding.
            distance = toNearSide * (lengthOf(along) / along[axis]);
        }
    }
    return enters <= leaves ? distance : noHit;
}

double entryIntoSegment(const Segment& ray, const Segment& segment)
{
    if (!segmentsMeet(ray, segment))
        return noHit;
    const Point along = ray.to - ray.from;
    const Point edge = segment.to - segment.from;
    const double length = lengthOf(along);
    if (length == 0)
        return 0;
    // The hit lies between the segment's ends, which decide it where the two are parallel, or nearly so.
    const double oneEnd = dot(segment.from - ray.from, along) / length;
    const double otherEnd = dot(segment.to - ray.from, along) / length;
    const auto [nearEnd, farEnd] = std::minmax(oneEnd, otherEnd);
    if (cross(along, edge) == 0)
        return nearEnd;
    return std::clamp(cross(segment.from - ray.from, edge) * length / cross(along, edge), nearEnd, farEnd);
}

/// The ray starts outside it.
double entryIntoCapsule(const Segment& ray, const Segment& core, double radius)
{
    const Point along = ray.to - ray.from;
    const Point edge = core.to - core.from;
    // Both are distances from the core's line, times the core's length.
    const double side = cross(edge, ray.from - core.from);
    const double closing = side > 0 ? -cross(edge, along) : cross(edge, along);
    const double gap = std::max(0.0, std::abs(side) - radius * lengthOf(edge));
    if (closing > 0 && gap <= closing) {
        const double foot = dot(ray.from - core.from + along * (gap / closing), edge);
        if (foot >= 0 && foot <= dot(edge, edge))
            return gap * lengthOf(along) / closing;
    }
    return std::min(entryIntoBall(ray, {core.from, radius}), entryIntoBall(ray, {core.to, radius}));
}

double entryIntoChain(const Segment& ray, const Chain& chain)
{
    if (distanceToChain(ray.from, chain) == 0)
        return 0;
    double nearest = noHit;
    for (std::size_t i = 0; i < chain.segmentCount(); ++i) {
        const Segment segment = chain.segment(i);
        nearest = std::min(nearest, chain.radius() > 0 ? entryIntoCapsule(ray, segment, chain.radius())
                                                       : entryIntoSegment(ray, segment));
    }
    return nearest;
}

double entryInto(const Segment& ray, const Geometry& shape)
{
    if (const auto* ball = std::get_if<Ball>(&shape))
        return entryIntoBall(ray, *ball);
    if (const auto* figure = std::get_if<Figure>(&shape))
        return entryIntoChain({ray.from - figure->at, ray.to - figure->at}, Chain(shape, figure->at));
    return entryIntoBox(ray, std::get<Bounds>(shape));
}

} // namespace

double distanceBetween(Point point, const Geometry& shape)
{
    if (const auto* ball = std::get_if<Ball>(&shape))
        return std::max(0.0, lengthOf(point - ball->center) - ball->radius);
    if (const auto* figure = std::get_if<Figure>(&shape))
        return distanceToChain(point - figure->at, Chain(shape, figure->at));
    return lengthOf(point - cutTo(std::get<Bounds>(shape), {point, point}).min);
}

std::optional<double> distanceAlong(const Segment& ray, const Geometry& shape)
{
    if (!overlaps(spanning(ray.from, ray.to), boundsOf(shape)))
        return std::nullopt;
    const double distance = entryInto(ray, shape);
    if (distance == noHit)
        return std::nullopt;
    return std::min(std::max(0.0, distance), lengthOf(ray.to - ray.from));
}

std::optional<double> distanceOfHit(const Query& query, const Geometry& shape, Numbers numbers)
{
    if (const auto* overlap = std::get_if<OverlapQuery>(&query.form))
        return touches(overlap->shape, shape, numbers) ? std::optional(0.0) : std::nullopt;
    if (const auto* ray = std::get_if<RayQuery>(&query.form))
        return distanceAlong(ray->ray, shape);
    const auto& nearest = std::get<NearestQuery>(query.form);
    const double distance = distanceBetween(nearest.at, shape);
    return distance <= nearest.range ? std::optional(distance) : std::nullopt;
}

} // namespace gridtune
