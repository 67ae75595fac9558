#pragma once

#include "core/scene/shape.hpp"

#include <array>
#include <span>

namespace gridtune {

/// Any 2D shape as the points within `radius` of a chain of segments, or of the area inside it.
class Chain {
public:
    /// Measured from `origin`, so that shapes far from zero keep their digits. `geometry` must outlive it.
    Chain(const Geometry& geometry, Point origin);
    Chain(const Chain&) = delete;
    Chain& operator=(const Chain&) = delete;

    double radius() const { return m_radius; }
    Point start() const { return corner(0); }
    std::size_t cornerCount() const { return m_points.size(); }
    Point corner(std::size_t i) const { return m_points[i] + m_offset; }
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
    bool encloses(Point point) const;

private:
    std::array<Point, 4> m_corners{};
    std::span<const Point> m_points;
    Point m_offset;
    double m_radius = 0;
    bool m_filled = false;
};

/// In 2D, and with no rounding error. Either may have no length.
bool segmentsMeet(const Segment& a, const Segment& b);
/// Whether they come within `reach` of each other, in 2D. A tie in whole numbers is exact.
bool isWithin(const Segment& a, const Segment& b, double reach);

} // namespace gridtune
