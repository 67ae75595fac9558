#include "core/scene/chain.hpp"

#include <gridtune/convex.hpp>

namespace gridtune {
namespace {

int sideOf(Point point, const Segment& line)
{
    return orientation(narrowed<2>(line.from), narrowed<2>(line.to), narrowed<2>(point));
}

bool straddles(const Segment& segment, const Segment& line)
{
    return sideOf(segment.from, line) * sideOf(segment.to, line) <= 0;
}

/// Compares squares, with no root or division, so that ties in whole numbers are exact.
bool isPointWithin(Point offset, double reach)
{
    return dot(offset, offset) <= reach * reach;
}

bool isPointWithin(Point point, const Segment& segment, double reach)
{
    const Point along = segment.to - segment.from;
    const Point offset = point - segment.from;
    if (dot(offset, along) <= 0)
        return isPointWithin(offset, reach);
    if (dot(offset, along) >= dot(along, along))
        return isPointWithin(point - segment.to, reach);
    return cross(along, offset) * cross(along, offset) <= reach * reach * dot(along, along);
}

} // namespace

Chain::Chain(const Geometry& geometry, Point origin)
{
    if (const auto* ball = std::get_if<Ball>(&geometry)) {
        m_corners[0] = ball->center - origin;
        m_points = std::span(m_corners).first(1);
        m_radius = ball->radius;
    } else if (const auto* figure = std::get_if<Figure>(&geometry)) {
        m_points = figure->outline->points;
        m_offset = figure->at - origin;
        m_radius = figure->outline->shape.radius;
        m_filled = figure->outline->filled;
    } else {
        const Bounds box = translated(std::get<Bounds>(geometry), origin * -1.0);
        m_corners = {box.min, Point{box.max.x, box.min.y}, box.max, Point{box.min.x, box.max.y}};
        m_points = m_corners;
        m_filled = true;
    }
}

bool Chain::encloses(Point point) const
{
    int winding = 0;
    for (std::size_t i = 0; m_filled && i < segmentCount(); ++i) {
        const auto [from, to] = segment(i);
        const int direction = static_cast<int>(to.y > point.y) - static_cast<int>(from.y > point.y);
        if (direction != 0 && sideOf(point, {from, to}) == direction)
            winding += direction;
    }
    return winding != 0;
}

bool segmentsMeet(const Segment& a, const Segment& b)
{
    // Segments on one line straddle each other, and then their bounds decide.
    return overlaps(spanning(a.from, a.to), spanning(b.from, b.to)) && straddles(a, b) && straddles(b, a);
}

bool isWithin(const Segment& a, const Segment& b, double reach)
{
    if (!overlaps(grown(spanning(a.from, a.to), reach), spanning(b.from, b.to)))
        return false;
    if (segmentsMeet(a, b))
        return true;
    return reach > 0 && (isPointWithin(a.from, b, reach) || isPointWithin(a.to, b, reach) ||
                         isPointWithin(b.from, a, reach) || isPointWithin(b.to, a, reach));
}

} // namespace gridtune
