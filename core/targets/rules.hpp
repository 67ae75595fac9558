#pragma once

#include "core/scene/frame.hpp"
#include "core/targets/regions.hpp"

namespace gridtune {

/// A query that is no object of the frame.
struct Guest {
    Bounds box;
    std::optional<Segment> ray{}; ///< A target that has no ray query asks with the box.
};

/// A target's rules for one frame, to be asked about one object and one cell at a time.
///
/// `body` is an index into the frame's bodies, or their number for the guest. Children are given as
/// masks, in which bit n of a child's number picks the upper half along axis n.
class Rules {
public:
    virtual ~Rules() = default;

    /// Those that the cell hands a stored object to when it splits. The object must reach the cell.
    virtual unsigned childrenHolding(BodyIndex body, const Region& cell) const = 0;
    /// Those that an object goes on to when it looks for partners.
    virtual unsigned childrenAsked(BodyIndex body, const Region& cell) const = 0;
    /// Whether an object that no child holds stays in the cell, or is lost.
    virtual bool keepsMisfits() const { return false; }
    /// How far a cell's bounds are grown on each side, as a share of its size.
    virtual double growth() const { return 0; }
    /// Whether `countsAt` is true of every object.
    virtual bool countsAll() const { return true; }
    /// Whether it counts toward the split of the cells that it reaches at `depth`.
    virtual bool countsAt(BodyIndex /*body*/, int /*depth*/) const { return true; }
    /// Whether `asker` passes over `other` when it finds it, because that pair is the other's to test.
    virtual bool leavesTo(BodyIndex /*asker*/, BodyIndex /*other*/) const { return false; }
    virtual bool followsRays() const { return false; }
};

/// Which of its children holds the cell `inner`, for the cell at `depth` on the way to it.
inline unsigned childToward(const Region& inner, int depth)
{
    unsigned number = 0;
    for (int axis = 0; axis < axisCount; ++axis)
        number |= (inner.index[axis] >> (inner.depth - depth - 1) & 1U) << axis;
    return number;
}

/// A rule's own idea of where a cell is, from that of the root.
template <class Place>
Place placeOf(const Region& cell, Place place)
{
    for (std::uint8_t depth = 0; depth < cell.depth; ++depth)
        place = place.child(childToward(cell, depth));
    return place;
}

} // namespace gridtune
