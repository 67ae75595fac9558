#include "core/scene/contact.hpp"

#include "core/grid/src/orientation.hpp"

#include <gridtune/fixed.hpp>
#include <gridtune/volumes.hpp>

#include <array>
#include <span>

namespace gridtune {
namespace {

int sideOf(Point point, const Segment& line)
{
    return detail::orientation(narrowed<2>(line.from), narrowed<2>(line.to), narrowed<2>(point));
}

/// Any shape as the points within `radius` of a chain of segments, or of the area inside it.
class Chain {
public:
    /// Measured from `origin`, so that shapes far from zero keep their digits.
    Chain(const Geometry& geometry, Point origin)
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
    Chain(const Chain&) = delete;
    Chain& operator=(const Chain&) = delete;

    double radius() const { return m_radius; }
    Point start() const { return m_points.front() + m_offset; }
    /// A single point is one segment of no length.
    std::size_t segmentCount() const
    {
        return m_filled || m_points.size() == 1 ? m_points.size() : m_points.size() - 1;
    }

    Segment segment(std::size_t i) const
    {
        return {m_points[i] + m_offset, m_points[i + 1 == m_points.size() ? 0 : i + 1] + m_offset};
    }

    /// Either answer may come for a point on the border.
    bool encloses(Point point) const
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

private:
    std::array<Point, 4> m_corners{};
    std::span<const Point> m_points;
    Point m_offset;
    double m_radius = 0;
    bool m_filled = false;
};

/// Compares squares, with no root or division, so that ties in whole numbers are exact.
bool isWithin(Point offset, double reach)
{
    return dot(offset, offset) <= reach * reach;
}

bool isWithin(Point point, const Segment& segment, double reach)
{
    const Point along = segment.to - segment.from;
    const Point offset = point - segment.from;
    if (dot(offset, along) <= 0)
        return isWithin(offset, reach);
    if (dot(offset, along) >= dot(along, along))
        return isWithin(point - segment.to, reach);
    return cross(along, offset) * cross(along, offset) <= reach * reach * dot(along, along);
}

bool straddles(const Segment& segment, const Segment& line)
{
    return sideOf(segment.from, line) * sideOf(segment.to, line) <= 0;
}

bool isWithin(const Segment& a, const Segment& b, double reach)
{
    const Bounds aBounds = spanning(a.from, a.to);
    const Bounds bBounds = spanning(b.from, b.to);
    if (!overlaps(grown(aBounds, reach), bBounds))
        return false;
    // Segments on one line straddle each other, and then their bounds decide.
    if (overlaps(aBounds, bBounds) && straddles(a, b) && straddles(b, a))
        return true;
    return reach > 0 && (isWithin(a.from, b, reach) || isWithin(a.to, b, reach) ||
                         isWithin(b.from, a, reach) || isWithin(b.to, a, reach));
}

bool chainsTouch(const Chain& a, const Chain& b)
{
    const double reach = a.radius() + b.radius();
    for (std::size_t i = 0; i < a.segmentCount(); ++i) {
        const Segment segment = a.segment(i);
        for (std::size_t j = 0; j < b.segmentCount(); ++j) {
            if (isWithin(segment, b.segment(j), reach))
                return true;
        }
    }
    return a.encloses(b.start()) || b.encloses(a.start());
}

/// `b` is a ball or an upright box. `convert` gives the numbers to test in.
template <class Convert>
bool ballTouches(const Ball& a, const Geometry& b, const Convert& convert)
{
    const auto sphereOf = [&](const Ball& ball) {
        return Sphere<3, decltype(convert(0.0))>{narrowed<3>(ball.center, convert), convert(ball.radius)};
    };
    if (const auto* ball = std::get_if<Ball>(&b))
        return overlaps(sphereOf(a), sphereOf(*ball));
    const auto& box = std::get<Bounds>(b);
    return overlaps(sphereOf(a), Box<3, decltype(convert(0.0))>{narrowed<3>(box.min, convert),
                                                                narrowed<3>(box.max, convert)});
}

bool ballTouches(const Ball& a, const Geometry& b, Numbers numbers)
{
    return numbers == Numbers::Fixed ? ballTouches(a, b, Fixed::nearest)
                                     : ballTouches(a, b, [](double value) { return value; });
}

} // namespace

bool touches(const Geometry& a, const Geometry& b, Numbers numbers)
{
    return overlaps(boundsOf(a), boundsOf(b)) && touchesWithinBounds(a, b, numbers);
}

bool touchesWithinBounds(const Geometry& a, const Geometry& b, Numbers numbers)
{
    for (const Geometry* geometry : {&a, &b}) {
        if (const auto* figure = std::get_if<Figure>(geometry))
            return chainsTouch(Chain(a, figure->at), Chain(b, figure->at));
    }
    if (const auto* ball = std::get_if<Ball>(&a))
        return ballTouches(*ball, b, numbers);
    if (const auto* ball = std::get_if<Ball>(&b))
        return ballTouches(*ball, a, numbers);
    return true;
}

} // namespace gridtune
