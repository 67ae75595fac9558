#pragma once

#include "core/targets/regions.hpp"
#include "core/targets/search_area.hpp"

namespace gridtune {

/// A tree's rules for one frame, to be asked about one body and one cell at a time.
///
/// Children are given as masks, in which bit n of a child's number picks the upper half along axis n.
class TreeRules {
public:
    virtual ~TreeRules() = default;

    /// Those that the cell hands a stored body to when it splits. The body must reach the cell.
    virtual unsigned childrenHolding(BodyIndex body, const Region& cell) const = 0;
    /// Those that a body goes on to when it queries with its own shape.
    virtual unsigned childrenVisited(BodyIndex body, const Region& cell) const = 0;
    /// Those that one of the frame's queries goes on to.
    virtual unsigned childrenVisited(const SearchArea& area, const Region& cell) const = 0;
    /// Whether a body that no child holds stays in the cell, or is dropped.
    virtual bool keepsMisfits() const { return false; }
    /// How far a cell's bounds are grown on each side, as a share of its size.
    virtual double cellGrowth() const { return 0; }
    /// How far a query's box is grown on each side, in the world's units.
    virtual Point queryGrowth() const { return {}; }
    /// Whether `countsAt` is true of every body.
    virtual bool countsAll() const { return true; }
    /// Whether it counts toward the split of the cells that it reaches at `depth`.
    virtual bool countsAt(BodyIndex /*body*/, int /*depth*/) const { return true; }
    /// Whether `querying` passes over `other` when it finds it, because that pair is the other's to test.
    virtual bool leavesTo(BodyIndex /*querying*/, BodyIndex /*other*/) const { return false; }
    /// Whether a ray visits only the cells that it crosses, and not all that its box touches.
    virtual bool followsRays() const { return false; }
};

/// Which of its children holds the cell `inner`, for the cell at `depth` on the way to it.
inline unsigned childToward(const Region& inner, int depth)
{
    unsigned number = 0;
    for (int axis = 0; axis < axisCount; ++axis)
        number |= static_cast<unsigned>(inner.index[axis] >> (inner.depth - depth - 1) & 1) << axis;
    return number;
}

} // namespace gridtune
