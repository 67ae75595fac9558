#include "core/scene/swept_contact.hpp"

#include "core/scene/chain.hpp"
#include "core/scene/contact.hpp"

namespace gridtune {
namespace {

/// Whether a corner of `moving` comes within `reach` of an edge of `still`.
bool cornerRunsInto(const Chain& moving, Point shift, const Chain& still, double reach)
{
    for (std::size_t corner = 0; corner < moving.cornerCount(); ++corner) {
        const Segment path{moving.corner(corner), moving.corner(corner) + shift};
        for (std::size_t edge = 0; edge < still.segmentCount(); ++edge) {
            if (isWithin(path, still.segment(edge), reach))
                return true;
        }
    }
    return false;
}

/// Chains that are apart first touch with a corner of one on an edge of the other, even if they are concave.
bool chainRunsInto(const Chain& a, Point shift, const Chain& b)
{
    const double reach = a.radius() + b.radius();
    return cornerRunsInto(a, shift, b, reach) || cornerRunsInto(b, shift * -1.0, a, reach);
}

/// A ball or an upright box, as all that lies within `radius` of `core`.
struct RoundedBox {
    Bounds core;
    double radius = 0;
};

RoundedBox roundedBoxOf(const Geometry& shape)
{
    const auto* ball = std::get_if<Ball>(&shape);
    return ball ? RoundedBox{{ball->center, ball->center}, ball->radius}
                : RoundedBox{std::get<Bounds>(shape)};
}

// In the tests below, a path leads from the origin to `shift`.

/// By separating axes: those of the box, and the path's normal in the plane of each two of them.
bool pathCrosses(Point shift, const Bounds& box)
{
    if (!overlaps(spanning({}, shift), box))
        return false;
    for (int u = 0; u < axisCount; ++u) {
        const int v = (u + 1) % axisCount;
        const auto [leastU, mostU] = std::minmax({box.min[u] * shift[v], box.max[u] * shift[v]});
        const auto [leastV, mostV] = std::minmax({box.min[v] * shift[u], box.max[v] * shift[u]});
        if (mostU < leastV || mostV < leastU)
            return false;
    }
    return true;
}

/// Whether the point is abreast of the path, and within `reach` of it.
bool pathPasses(Point shift, Point point, double reach)
{
    const double ahead = dot(point, shift);
    const Point aside = perpendicularTo(shift, point);
    return ahead > 0 && ahead <= dot(shift, shift) && dot(aside, aside) <= reach * reach * dot(shift, shift);
}

/// The same for the edge of `box` that runs along `axis` from `corner`, apart from its ends.
bool pathPassesEdge(Point shift, const Bounds& box, Point corner, int axis, double reach)
{
    // Seen along the axis, the edge is a point.
    Point seenShift = shift;
    seenShift[axis] = corner[axis] = 0;
    // Where the path is nearest to it along that axis, times `scale`.
    const double height = dot(corner, seenShift) * shift[axis];
    const double scale = dot(seenShift, seenShift);
    return pathPasses(seenShift, corner, reach) && height >= box.min[axis] * scale &&
           height <= box.max[axis] * scale;
}

/// A path that misses a box is nearest to it at an end of its own, at a corner or at an edge.
bool pathReaches(Point shift, const RoundedBox& obstacle)
{
    const auto& [box, reach] = obstacle;
    if (reach == 0)
        return pathCrosses(shift, box);
    const Point fromEnd = cutTo(box, {shift, shift}).min - shift;
    if (dot(fromEnd, fromEnd) <= reach * reach)
        return true;
    if (box.min == box.max)
        return pathPasses(shift, box.min, reach);
    for (unsigned number = 0; number < 1U << axisCount; ++number) {
        const Point corner = cornerOf(box, number);
        if (pathPasses(shift, corner, reach))
            return true;
        for (int axis = 0; axis < axisCount; ++axis) {
            if ((number >> axis & 1U) == 0 && pathPassesEdge(shift, box, corner, axis, reach))
                return true;
        }
    }
    return pathCrosses(shift, box);
}

} // namespace

bool runsInto(const Geometry& a, Point shift, const Geometry& b)
{
    for (const Geometry* geometry : {&a, &b}) {
        if (const auto* figure = std::get_if<Figure>(geometry))
            return chainRunsInto(Chain(a, figure->at), shift, Chain(b, figure->at));
    }
    // The shifts at which the two touch are a rounded box too: their Minkowski difference.
    const RoundedBox moving = roundedBoxOf(a);
    const RoundedBox still = roundedBoxOf(b);
    return pathReaches(shift, {{still.core.min - moving.core.max, still.core.max - moving.core.min},
                               moving.radius + still.radius});
}

Body partWay(Body body, double share)
{
    body.geometry = translated(body.geometry, body.travel * (share - 1));
    body.travel = body.travel * share;
    return body;
}

double timeOfImpact(const Body& a, const Body& b)
{
    double apart = 0;
    double touched = 1;
    while (touched - apart > 1e-6) {
        const double share = (apart + touched) / 2;
        (touches(partWay(a, share), partWay(b, share), Numbers::Float) ? touched : apart) = share;
    }
    return touched;
}

} // namespace gridtune
