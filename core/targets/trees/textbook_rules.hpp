#pragma once

// Where bodies go in the quadtrees, or octrees, that games most often write for themselves.

#include "core/targets/bodies_by_layer.hpp"
#include "core/targets/search_area.hpp"

#include <bit>

namespace gridtune::textbook {

/// Each side of the world is cut into this many steps, so that a cell at any depth is a whole number of them.
inline constexpr int steps = 1 << largestDepth;

/// A box in steps, with both ends included. What is outside the world lies on its border.
template <int Dim>
struct StepBox {
    std::array<std::uint16_t, Dim> min{};
    std::array<std::uint16_t, Dim> max{};
};

template <int Dim>
struct StepCell {
    static constexpr unsigned allChildren = (1U << (1U << Dim)) - 1;

    std::array<int, Dim> first{}; ///< Its first step along each axis.
    int size = steps;

    StepCell child(unsigned number) const
    {
        StepCell result{first, size / 2};
        for (int axis = 0; axis < Dim; ++axis)
            result.first[axis] += static_cast<int>(number >> axis & 1U) * result.size;
        return result;
    }

    /// Those that the box touches once they are grown by `margin` steps on each side.
    unsigned childrenTouching(const StepBox<Dim>& box, int margin = 0) const
    {
        constexpr std::array lowerHalf{0b0101'0101U, 0b0011'0011U, 0b0000'1111U};
        unsigned children = allChildren;
        for (int axis = 0; axis < Dim; ++axis) {
            const auto touches = [&](int start) {
                return static_cast<unsigned>(box.min[axis] < start + size / 2 + margin &&
                                             box.max[axis] >= start - margin);
            };
            children &=
                touches(first[axis]) * lowerHalf[axis] | touches(first[axis] + size / 2) * ~lowerHalf[axis];
        }
        return children;
    }

    /// Whether it holds the whole box once it is grown by `margin` steps on each side.
    bool holds(const StepBox<Dim>& box, int margin = 0) const
    {
        bool isInside = true;
        for (int axis = 0; axis < Dim; ++axis)
            isInside &= box.min[axis] >= first[axis] - margin && box.max[axis] < first[axis] + size + margin;
        return isInside;
    }
};

/// A body is in the leaf that holds its centre, and a search visits only the leaf that holds its own.
template <int Dim>
class Classic {
public:
    using Place = StepCell<Dim>;
    struct Key {
        StepBox<Dim> box;
        StepBox<Dim> center;
    };
    static constexpr int dimensions = Dim;
    static constexpr bool canMiss = true;
    static constexpr bool keepsMisfits = false;
    static constexpr bool findsBothWays = true;
    static constexpr bool followsRays = false;
    static constexpr double cellGrowth = 0;

    explicit Classic(const BodiesByLayer& bodies) : m_world(bodies.frame().world) {}

    static Place root() { return {}; }
    static bool testsShape(const Key& /*key*/) { return false; }
    Point queryGrowth() const { return {}; }

    Key keyOf(const SearchArea& area) const
    {
        return {inSteps(area.box), inSteps({centerOf(area.box), centerOf(area.box)})};
    }

    unsigned childrenHolding(const Key& key, const Place& place) const
    {
        return place.childrenTouching(key.center);
    }
    unsigned childrenVisited(const Key& key, const Place& place) const { return childrenHolding(key, place); }

protected:
    StepBox<Dim> inSteps(const Bounds& box) const
    {
        StepBox<Dim> result;
        for (int axis = 0; axis < Dim; ++axis) {
            const double step = sizeOf(m_world)[axis] / steps;
            const auto stepOf = [&](double coordinate) {
                const double exact = (coordinate - m_world.min[axis]) / step;
                return static_cast<std::uint16_t>(std::min(std::max(0.0, exact), steps - 1.0));
            };
            result.min[axis] = stepOf(box.min[axis]);
            result.max[axis] = stepOf(box.max[axis]);
        }
        return result;
    }

private:
    Bounds m_world;
};

/// A body is in the leaf that holds its centre. A search is grown by the largest body's half-size, and visits
/// every leaf that it then touches.
template <int Dim>
class Points : public Classic<Dim> {
public:
    using typename Classic<Dim>::Key;
    using typename Classic<Dim>::Place;
    static constexpr bool canMiss = false;

    explicit Points(const BodiesByLayer& bodies) : Classic<Dim>(bodies)
    {
        for (Rank rank = 0; rank < bodies.stored(); ++rank) {
            const Bounds& box = bodies.box(rank);
            const Point center = centerOf(box);
            for (int axis = 0; axis < Dim; ++axis)
                m_growth[axis] =
                    std::max({m_growth[axis], box.max[axis] - center[axis], center[axis] - box.min[axis]});
        }
        // The differences may have been rounded down.
        m_growth = m_growth * (1 + 0x1p-51);
    }

    Point queryGrowth() const { return m_growth; }

    Key keyOf(const SearchArea& area) const
    {
        return {this->inSteps({area.box.min - m_growth, area.box.max + m_growth}),
                this->inSteps({centerOf(area.box), centerOf(area.box)})};
    }

    unsigned childrenVisited(const Key& key, const Place& place) const
    {
        return place.childrenTouching(key.box);
    }

private:
    Point m_growth;
};

/// A body is in the deepest cell that holds its whole box, and meets the bodies above and below that cell.
template <int Dim>
class Enclosing : public Classic<Dim> {
public:
    using Classic<Dim>::Classic;
    using typename Classic<Dim>::Key;
    using typename Classic<Dim>::Place;
    static constexpr bool canMiss = false;
    static constexpr bool keepsMisfits = true;
    static constexpr bool findsBothWays = false;

    unsigned childrenHolding(const Key& key, const Place& place) const
    {
        const unsigned children = place.childrenTouching(key.center);
        return children != 0 && place.child(std::countr_zero(children)).holds(key.box) ? children : 0;
    }

    unsigned childrenVisited(const Key& key, const Place& place) const
    {
        const unsigned holding = childrenHolding(key, place);
        return holding != 0 ? holding : Place::allChildren;
    }
};

/// A body goes by its centre for as long as it fits a cell grown to twice its size. A search visits every
/// cell whose grown bounds it touches.
template <int Dim>
class Loose : public Classic<Dim> {
public:
    using Classic<Dim>::Classic;
    using typename Classic<Dim>::Key;
    using typename Classic<Dim>::Place;
    static constexpr bool canMiss = false;
    static constexpr bool keepsMisfits = true;
    static constexpr double cellGrowth = 0.5;

    unsigned childrenHolding(const Key& key, const Place& place) const
    {
        const unsigned children = place.childrenTouching(key.center);
        return children != 0 &&
                       place.child(std::countr_zero(children)).holds(key.box, marginOfChildren(place))
                   ? children
                   : 0;
    }

    unsigned childrenVisited(const Key& key, const Place& place) const
    {
        return place.childrenTouching(key.box, marginOfChildren(place));
    }

private:
    static int marginOfChildren(const Place& place) { return static_cast<int>(place.size * cellGrowth / 2); }
};

} // namespace gridtune::textbook
