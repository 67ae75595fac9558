#pragma once

#include "join.hpp"

namespace gridtune::detail {

/// A plane that cuts a join in two. A box that crosses it is in both parts.
template <int Dim, class Scalar>
struct Cut {
    int axis = 0;
    Scalar at{};

    bool isBelow(const Box<Dim, Scalar>& box) const { return box.min[axis] < at; }
    bool isAbove(const Box<Dim, Scalar>& box) const { return box.max[axis] >= at; }

    /// The one that leaves the fewest pairs of a sample, unless it leaves nearly all, as in a pile. Each
    /// part is then smaller than the whole.
    static std::optional<Cut> bestFor(const Join<Dim, Scalar>& join)
    {
        const auto rows = sampleOf(join.rows.entries, join.rows.boxes);
        const auto columns = sampleOf(join.columns.entries, join.columns.boxes);
        std::optional<Cut> best;
        std::size_t fewest = sampleSize * sampleSize * 7 / 8;
        for (int axis = 0; axis < Dim; ++axis) {
            for (std::size_t index = 0; index < sampleSize; ++index) {
                const Cut cut{axis, (index % 2 == 0 ? rows : columns)[index].min[axis]};
                if (const std::size_t pairs = cut.pairsLeftOf(rows, columns); pairs < fewest) {
                    best = cut;
                    fewest = pairs;
                }
            }
        }
        return best;
    }

    /// Puts the part below the plane first.
    Group<Dim, Scalar> partBelow(const Group<Dim, Scalar>& group) const
    {
        return group.before(putFirst(group.entries, [cut = *this, boxes = group.boxes](Entry entry) {
            return cut.isBelow(boxes[entry.id()]);
        }));
    }

    /// Call it once the part `below` is done with, since it takes back the entries that cross the plane.
    Group<Dim, Scalar> partAbove(const Group<Dim, Scalar>& group, const Group<Dim, Scalar>& below) const
    {
        return group.from(putFirst(below.entries, [cut = *this, boxes = group.boxes](Entry entry) {
            return !cut.isAbove(boxes[entry.id()]);
        }));
    }

private:
    using Boxes = Sample<Box<Dim, Scalar>>;

    std::size_t pairsLeftOf(const Boxes& rows, const Boxes& columns) const
    {
        const auto below = [&](const Box<Dim, Scalar>& box) { return isBelow(box); };
        const auto above = [&](const Box<Dim, Scalar>& box) { return isAbove(box); };
        return std::ranges::count_if(rows, below) * std::ranges::count_if(columns, below) +
               std::ranges::count_if(rows, above) * std::ranges::count_if(columns, above);
    }
};

} // namespace gridtune::detail
