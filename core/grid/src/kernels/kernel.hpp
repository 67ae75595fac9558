#pragma once

// The loops that a frame spends its time in, in standard C++. They serve processors with no other kernel,
// and define what their twins in kernel_simd128.hpp and kernel_avx2.hpp must do.

#include "core/grid/src/tree/bits.hpp"
#include "core/grid/src/tree/checks.hpp"
#include "core/grid/src/tree/hints.hpp"
#include "core/grid/src/tree/lattice.hpp"
#include "overlap_masks.hpp"

#include <gridtune/grid.hpp>

#include <utility>

namespace gridtune::detail {

struct PortableKernel {
    /// Calls `work`, compiled for the instructions that this kernel may use.
    template <class Work>
    static auto run(const Work& work)
    {
        return work();
    }

    template <int Dim, class Scalar>
    static bool areValid(std::span<const Box<Dim, Scalar>> boxes)
    {
        unsigned faults = 0;
        for (const Box<Dim, Scalar>& box : boxes)
            faults |= static_cast<unsigned>(!isValid(box));
        return faults == 0;
    }

    /// Calls `visit(index, span)` for each box. A bad box has some span.
    template <int Dim, class Scalar, std::size_t Count, class Visit>
    static void forEachSpan(const Lattice<Dim, Scalar> lattice,
                            std::span<const Box<Dim, Scalar>, Count> boxes, Visit visit)
    {
        for (std::size_t index = 0; index < boxes.size(); ++index)
            visit(index, lattice.spanOf(boxes[index]));
    }

    /// The columns that start in their leaf along `axis`.
    static Mask startingAlong(int axis, Block<Entry> columns)
    {
        Mask mask = 0;
        for (std::size_t column = 0; column < blockSize; ++column)
            mask |= (columns[column].starts() >> axis & 1U) << column;
        return mask;
    }

    /// Writes a mask for each row: the columns whose spans it meets. A kernel may go on for 3 more rows, up
    /// to `rowsAtOnce`. If the rows begin at the block's own second column, each needs only the columns
    /// before it, and its other bits mean nothing.
    template <int Dim>
    static void compare(Block<Span<Dim>> columns, std::span<const Span<Dim>> rows, Mask* masks)
    {
        // With an array for each coordinate, a compiler can use the vectors of a processor that has no
        // kernel.
        std::array<std::array<std::uint16_t, blockSize>, Dim> min;
        std::array<std::array<std::uint16_t, blockSize>, Dim> max;
        for (std::size_t column = 0; column < blockSize; ++column) {
            for (int axis = 0; axis < Dim; ++axis) {
                min[axis][column] = columns[column].min[axis];
                max[axis][column] = columns[column].max[axis];
            }
        }
        for (const Span<Dim> row : rows) {
            Mask mask = 0;
            GRIDTUNE_KEEP_LOOP
            for (std::size_t column = 0; column < blockSize; ++column) {
                bool meets = true;
                for (int axis = 0; axis < Dim; ++axis) {
                    meets &= min[axis][column] <= row.max[axis];
                    meets &= row.min[axis] <= max[axis][column];
                }
                mask |= bitOf<Mask>[column] & (0U - static_cast<Mask>(meets));
            }
            *masks++ = mask;
        }
    }

    /// As `compare`, where few rows end along x before a column starts. A kernel may leave that test out.
    template <int Dim>
    static void compareOnward(Block<Span<Dim>> columns, std::span<const Span<Dim>> rows, Mask* masks)
    {
        compare(columns, rows, masks);
    }

    /// Adds what passes to `overlapping`. `entries` is by row, and the first mask is the first row's.
    static void applyFilter(const PairFilter& filter, Range rows, const Entry* entries, const Mask* masks,
                            OverlapMasks& overlapping)
    {
        std::size_t count = overlapping.count;
        auto within = static_cast<Mask>((std::uint64_t{1} << filter.widthFor(rows.first)) - 1);
        for (std::size_t row = rows.first; row < rows.end(); ++row, within = 2 * within + 1)
            overlapping.write(count, row, filter.firstColumn,
                              *masks++ & within & filter.ownedWith[entries[row].starts()]);
        overlapping.count = count;
    }

    /// Pops one column from every mask, and drops the empty masks. A loop over the columns of each mask
    /// in turn would mispredict its exit about once a mask.
    static void popOneOfEach(OverlapMasks& overlapping, Candidates& found)
    {
        std::size_t kept = 0;
        for (std::size_t index = 0; index < overlapping.count; ++index) {
            const Mask mask = overlapping.masks[index];
            found.rows[found.count + index] = overlapping.rows[index];
            found.columns[found.count + index] = overlapping.firstColumns[index] + std::countr_zero(mask);
            overlapping.write(kept, overlapping.rows[index], overlapping.firstColumns[index],
                              mask & (mask - 1));
        }
        found.count += std::exchange(overlapping.count, kept);
    }

    /// Looks up the ids of the candidates, and notes whose spans do not cross.
    template <int Dim, class Match>
    static void identify(Lineup<Dim> rows, Lineup<Dim> columns, Candidates& found, Identified<Match>& known)
    {
        std::size_t doubts = 0;
        for (std::size_t index = 0; index < found.count; ++index) {
            const std::uint32_t row = found.rows[index];
            const std::uint32_t column = found.columns[index];
            known.matches[index] = matchOf<Match>(rows.entries[row].id(), columns.entries[column].id());
            known.doubts[doubts] = static_cast<std::uint32_t>(index);
            doubts += static_cast<std::size_t>(!rows.spans[row].crosses(columns.spans[column]));
        }
        known.count = std::exchange(found.count, 0);
        known.doubtCount = doubts;
    }

    /// It takes no branch.
    template <int Dim, class Scalar>
    static bool areApart(const Box<Dim, Scalar>& a, const Box<Dim, Scalar>& b)
    {
        bool apart = false;
        for (int axis = 0; axis < Dim; ++axis) {
            apart |= a.max[axis] < b.min[axis];
            apart |= b.max[axis] < a.min[axis];
        }
        return apart;
    }

    /// The greatest step along x at which one of the spans ends.
    template <int Dim>
    static int lastEndOf(Block<Span<Dim>> spans)
    {
        return std::ranges::max(spans, {}, [](const Span<Dim>& span) { return span.max[0]; }).max[0];
    }

    /// Compares each row with the columns of its own bucket, if `bucketOf` gives it one.
    template <int Dim, class BucketOf>
    static void compareWithBuckets(const Span<Dim>* columns, const Span<Dim>* spans, Range rows,
                                   const BucketOf bucketOf, OverlapMasks& overlapping)
    {
        std::size_t count = overlapping.count;
        for (std::size_t row = rows.first; row < rows.end(); ++row) {
            if (const auto first = bucketOf(row, spans[row])) {
                Mask mask = 0;
                for (std::size_t column = 0; column < bucketSize; ++column)
                    mask |= static_cast<Mask>(spans[row].meets(columns[*first + column])) << column;
                overlapping.write(count, row, *first, mask);
            }
        }
        overlapping.count = count;
    }

private:
    template <class Match>
    static Match matchOf(Id row, Id column)
    {
        // Compilers may turn `min` and `max` into a branch, which would mispredict half the time.
        const Id swap = std::same_as<Match, Pair> ? (row ^ column) & (0U - ((column - row) >> 31)) : 0;
        return {row ^ swap, column ^ swap};
    }
};

} // namespace gridtune::detail
