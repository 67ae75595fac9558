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

} // namespace gridtune
