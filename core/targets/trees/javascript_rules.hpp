#pragma once

// Where objects go in npm's @timohausmann/quadtree-js 1.2.6 and quadtree-ts 2.3.0, faults included. The
// arithmetic rounds just as theirs does.

#include "core/targets/bodies_by_layer.hpp"
#include "core/targets/search_area.hpp"

namespace gridtune::javascript {

/// The libraries hold a corner and a size.
struct Rectangle {
    Point corner;
    Point size;

    Rectangle child(unsigned number) const
    {
        Rectangle result{corner, size * 0.5};
        for (int axis = 0; axis < 2; ++axis) {
            if ((number >> axis & 1U) != 0)
                result.corner[axis] += result.size[axis];
        }
        return result;
    }

    Bounds bounds() const { return {corner, corner + size}; }
};

/// A box goes to each side of a midline that it reaches beyond, however far outside the cell it is. One that
/// lies flat on the line reaches neither side.
inline unsigned childrenOf(const Rectangle& cell, const Bounds& box)
{
    constexpr std::array lowerHalf{0b0101U, 0b0011U};
    const Point middle = cell.corner + cell.size * 0.5;
    unsigned children = 0b1111;
    for (int axis = 0; axis < 2; ++axis)
        children &= static_cast<unsigned>(box.min[axis] < middle[axis]) * lowerHalf[axis] |
                    static_cast<unsigned>(box.max[axis] > middle[axis]) * ~lowerHalf[axis];
    return children;
}

/// A circle must reach into a child itself, so one that is outside the world goes to none.
inline unsigned childrenOf(const Rectangle& cell, const Ball& circle)
{
    // For the lower and the upper half along an axis.
    const auto squaredGaps = [](double center, double start, double half) {
        const double middle = start + half;
        const double lower = center - std::max(start, std::min(center, middle));
        const double upper = center - std::max(middle, std::min(center, middle + half));
        return std::array{lower * lower, upper * upper};
    };
    const auto x = squaredGaps(circle.center.x, cell.corner.x, cell.size.x / 2);
    const auto y = squaredGaps(circle.center.y, cell.corner.y, cell.size.y / 2);
    unsigned children = 0;
    for (unsigned number = 0; number < 4; ++number)
        children |= static_cast<unsigned>(x[number % 2] + y[number / 2] < circle.radius * circle.radius)
                    << number;
    return children;
}

/// A line must end in the cell, or cross a side between its corners. One that runs along a side does not
/// enter.
inline bool enters(const Segment& line, const Bounds& cell)
{
    const Bounds box = spanning(line.from, line.to);
    if (box.max.x <= cell.min.x || box.max.y <= cell.min.y || box.min.x >= cell.max.x ||
        box.min.y >= cell.max.y)
        return false;
    if (overlaps(cell, Bounds{line.from, line.from}) || overlaps(cell, Bounds{line.to, line.to}))
        return true;
    const double slope = (line.to.y - line.from.y) / (line.to.x - line.from.x);
    return std::ranges::any_of(std::array{cell.min, cell.max}, [&](Point corner) {
        const double y = slope * (corner.x - line.from.x) + line.from.y;
        const double x = (corner.y - line.from.y) / slope + line.from.x;
        return (y > cell.min.y && y < cell.max.y) || (x > cell.min.x && x < cell.max.x);
    });
}

inline unsigned childrenOf(const Rectangle& cell, const Segment& line)
{
    unsigned children = 0;
    for (unsigned number = 0; number < 4; ++number)
        children |= static_cast<unsigned>(enters(line, cell.child(number).bounds())) << number;
    return children;
}

/// quadtree-js knows only rectangles.
class Rectangles {
public:
    using Place = Rectangle;
    using Key = Bounds;
    static constexpr int dimensions = 2;
    static constexpr bool canMiss = true;
    static constexpr bool keepsMisfits = false;
    static constexpr bool findsBothWays = true;
    static constexpr bool followsRays = false;
    static constexpr double cellGrowth = 0;

    explicit Rectangles(const BodiesByLayer& bodies)
        : m_root{bodies.frame().world.min, sizeOf(bodies.frame().world)}
    {
    }

    Place root() const { return m_root; }
    static Point queryGrowth() { return {}; }
    static Key keyOf(const SearchArea& area) { return Rectangle{area.box.min, sizeOf(area.box)}.bounds(); }
    static bool testsShape(const Key& /*key*/) { return false; }
    static unsigned childrenHolding(const Key& key, const Place& place) { return childrenOf(place, key); }
    static unsigned childrenVisited(const Key& key, const Place& place) { return childrenOf(place, key); }

private:
    Place m_root;
};

/// quadtree-ts has a `Circle` and a `Line` too.
class Primitives : public Rectangles {
public:
    using Rectangles::Rectangles;
    using Key = std::variant<Bounds, Ball, Segment>;
    static constexpr bool followsRays = true;

    static Key keyOf(const SearchArea& area)
    {
        if (const auto* circle = std::get_if<Ball>(&area.shape))
            return *circle;
        if (const auto* line = std::get_if<Segment>(&area.shape))
            return *line;
        return Rectangles::keyOf(area);
    }

    static bool testsShape(const Key& key) { return !std::holds_alternative<Bounds>(key); }

    static unsigned childrenHolding(const Key& key, const Place& place)
    {
        return std::visit([&](const auto& shape) { return childrenOf(place, shape); }, key);
    }
    static unsigned childrenVisited(const Key& key, const Place& place)
    {
        return childrenHolding(key, place);
    }
};

} // namespace gridtune::javascript
