#pragma once

// The loops of kernel.hpp in registers of 128 bits: SSE2 on x86-64, and NEON on AArch64.

#include "kernel.hpp"
#include "simd128_lanes.hpp"
#include "simd128_spans.hpp"
#include "simd128_steps.hpp"

#ifdef GRIDTUNE_SIMD128

namespace gridtune::detail::simd128 {

/// It inherits the loops that gain little from 4 lanes.
struct Kernel : PortableKernel {
    using PortableKernel::areApart;
    using PortableKernel::identify;

    template <class Work>
    GRIDTUNE_FLATTEN static auto run(const Work& work)
    {
        return work();
    }

    template <int Dim, class Scalar>
    static bool areValid(std::span<const Box<Dim, Scalar>> boxes)
    {
        return run([=] { return PortableKernel::areValid(boxes); });
    }

    static bool areValid(std::span<const Box2> boxes)
    {
        const Floats largest = copies(largestCoordinate<float>());
        const Floats least = copies(-largestCoordinate<float>());
        Ints valid = copies32(~0U);
        for (std::size_t index = 0; index + 1 < boxes.size(); index += 2) {
            const Ints first = load(&boxes[index]);
            const Ints second = load(&boxes[index + 1]);
            const Floats minima = asFloats(zipLower64(first, second));
            const Floats maxima = asFloats(zipUpper64(first, second));
            valid = valid & ((least <= minima) & (minima <= maxima) & (maxima <= largest));
        }
        return maskOf32(valid) == allLanes && (boxes.empty() || isValid(boxes.back()));
    }

    template <int Dim, class Scalar, std::size_t Count, class Visit>
    static void forEachSpan(const Lattice<Dim, Scalar>& lattice,
                            std::span<const Box<Dim, Scalar>, Count> boxes, Visit visit)
    {
        if constexpr (std::floating_point<Scalar>) {
            const SpanMaker spanOf(lattice);
            for (std::size_t index = 0; index < boxes.size(); ++index)
                visit(index, spanOf(boxes[index]));
        } else {
            PortableKernel::forEachSpan(lattice, boxes, visit);
        }
    }

    static Mask startingAlong(int axis, Block<Entry> columns)
    {
        const Ints bit = copies32(1U << axis);
        const auto four = [&](std::size_t first) { return equal32(load(&columns[first]) & bit, bit); };
        const auto eight = [&](std::size_t first) { return packS32(four(first), four(first + 4)); };
        return maskOf8(packS16(eight(0), eight(8))) | maskOf8(packS16(eight(16), eight(24))) << 16;
    }

    template <int Dim, bool Onward = false>
    GRIDTUNE_FLATTEN static void compare(Block<Span<Dim>> columns, std::span<const Span<Dim>> rows,
                                         Mask* masks)
    {
        const HalfBlock<Dim, Onward> low(columns.data());
        // A block's own first rows come before every column of its upper half.
        const std::size_t early = rows.data() == &columns[1] ? std::min(rows.size(), halfSize) : 0;
        GRIDTUNE_KEEP_LOOP
        for (const Span<Dim>& row : rows.first(early))
            *masks++ = ~low.apartMask(row);
        if (early == rows.size())
            return;
        const HalfBlock<Dim, Onward> high(&columns[halfSize]);
        GRIDTUNE_KEEP_LOOP
        for (const Span<Dim>& row : rows.subspan(early))
            *masks++ = ~(low.apartMask(row) | high.apartMask(row) << halfSize);
    }

    template <int Dim>
    static void compareOnward(Block<Span<Dim>> columns, std::span<const Span<Dim>> rows, Mask* masks)
    {
        compare<Dim, true>(columns, rows, masks);
    }

    /// Takes 4 rows at once, so it reads up to 3 entries and masks past the last.
    static void applyFilter(const PairFilter& filter, Range rows, const Entry* entries, const Mask* masks,
                            OverlapMasks& overlapping)
    {
        const Ownership ownership(filter);
        const Mask* within = &lowestBits[filter.widthFor(rows.first)];
        const Ints firstColumn = copies32(static_cast<std::uint32_t>(filter.firstColumn));
        Ints firstRow = copies32(static_cast<std::uint32_t>(rows.first));
        std::size_t count = overlapping.count;
        unsigned kept = 0;
        GRIDTUNE_KEEP_LOOP
        for (std::size_t done = 0; done < rows.size; done += laneCount) {
            const Ints passed = load(masks + done) & load(within + done) &
                                ownership.ownedWith(load(&entries[rows.first + done]));
            kept = nonZerosOf(passed);
            storeOnly(kept, &overlapping.masks[count], passed);
            store(&overlapping.rows[count], add32(firstRow, lanesIn(kept)));
            store(&overlapping.firstColumns[count], firstColumn);
            count += countOf(kept);
            firstRow = add32(firstRow, copies32(laneCount));
        }
        overlapping.count = count - countPast(rows.size, kept);
    }

    static void popOneOfEach(OverlapMasks& overlapping, Candidates& found)
    {
        const std::size_t count = overlapping.count;
        const std::size_t first = found.count;
        std::size_t left = 0;
        unsigned kept = 0;
        GRIDTUNE_KEEP_LOOP
        for (std::size_t done = 0; done < count; done += laneCount) {
            const Ints masks = load(&overlapping.masks[done]);
            const Ints rows = load(&overlapping.rows[done]);
            const Ints firstColumns = load(&overlapping.firstColumns[done]);
            const Ints rest = masks & subtract32(masks, copies32(1));
            store(&found.rows[first + done], rows);
            store(&found.columns[first + done], add32(firstColumns, numbersOf(masks ^ rest)));
            kept = nonZerosOf(rest);
            storeOnly(kept, &overlapping.masks[left], rest);
            storeOnly(kept, &overlapping.rows[left], rows);
            storeOnly(kept, &overlapping.firstColumns[left], firstColumns);
            left += countOf(kept);
        }
        found.count = first + count;
        overlapping.count = left - countPast(count, kept);
    }

    template <class Match>
    static void identify(Lineup<2> rows, Lineup<2> columns, Candidates& found, Identified<Match>& known)
    {
        const std::size_t count = std::exchange(found.count, 0);
        // The last 4 may run past the end, and must still be places that can be read.
        store(&found.rows[count], copies32(0));
        store(&found.columns[count], copies32(0));
        std::size_t doubts = 0;
        unsigned unsure = 0;
        GRIDTUNE_KEEP_LOOP
        for (std::size_t first = 0; first < count; first += laneCount) {
            const Picked row = pick(rows, &found.rows[first]);
            const Picked column = pick(columns, &found.columns[first]);
            writeMatches(&known.matches[first], row.ids, column.ids);
            const Ints crossed =
                packS16(crossings(row.front, column.front), crossings(row.back, column.back));
            unsure = maskOf32(equal32(crossed, copies32(~0U))) ^ allLanes;
            store(&known.doubts[doubts], add32(copies32(static_cast<std::uint32_t>(first)), lanesIn(unsure)));
            doubts += countOf(unsure);
        }
        known.count = count;
        known.doubtCount = doubts - countPast(count, unsure);
    }

    static bool areApart(const Box2& a, const Box2& b)
    {
        return any(asFloats(zipUpper64(load(&a), load(&b))) < asFloats(zipLower64(load(&b), load(&a))));
    }

    template <int Dim>
    GRIDTUNE_FLATTEN static int lastEndOf(Block<Span<Dim>> spans)
    {
        using Half = HalfBlock<Dim, true>;
        return std::max(Half(spans.data()).lastEnd(), Half(&spans[halfSize]).lastEnd());
    }

    template <int Dim, class BucketOf>
    GRIDTUNE_FLATTEN static void compareWithBuckets(const Span<Dim>* columns, const Span<Dim>* spans,
                                                    Range rows, const BucketOf bucketOf,
                                                    OverlapMasks& overlapping)
    {
        std::size_t count = overlapping.count;
        for (std::size_t row = rows.first; row < rows.end(); ++row) {
            if (const auto first = bucketOf(row, spans[row]))
                overlapping.write(count, row, *first, bucketMask(columns + *first, spans[row]));
        }
        overlapping.count = count;
    }
};

} // namespace gridtune::detail::simd128

#endif
