#pragma once

#include <gridtune/geometry.hpp>

#include <algorithm>
#include <limits>

// The final tests that all peers share. Like gridtune's they work in double, so that grazing cases agree.

namespace gridtune::benchmark::queries {

using Point = Vec<2, double>;

inline constexpr double never = std::numeric_limits<double>::infinity();

inline Point widened(const Vec2& point)
{
    return {point.x, point.y};
}

inline double squaredDistance(const Vec2& point, const Box2& box)
{
    const Vec2 above{std::max(point.x, box.min.x), std::max(point.y, box.min.y)};
    const Point gap = widened({std::min(above.x, box.max.x), std::min(above.y, box.max.y)}) - widened(point);
    return dot(gap, gap);
}

/// A ray that is not parallel to an axis. A fraction is 0 at its start and 1 at its end.
struct Segment {
    Point start;
    Point travel;

    explicit Segment(const Ray2& ray) : start(widened(ray.from)), travel(widened(ray.to) - start) {}

    Point at(double fraction) const { return start + travel * fraction; }

    /// The fraction at which it enters the box, or `never`.
    double entryInto(const Box2& box) const
    {
        double enter = 0;
        double leave = 1;
        for (int axis = 0; axis < 2; ++axis) {
            const double low = (box.min[axis] - start[axis]) / travel[axis];
            const double high = (box.max[axis] - start[axis]) / travel[axis];
            const auto [near, far] = std::pair(std::min(low, high), std::max(low, high));
            enter = std::max(enter, near);
            leave = std::min(leave, far);
        }
        return enter <= leave ? enter : never;
    }
};

} // namespace gridtune::benchmark::queries
