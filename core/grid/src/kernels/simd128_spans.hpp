#pragma once

// How spans are brought into registers of 128 bits, and compared there.

#include "overlap_masks.hpp"
#include "simd128_lanes.hpp"

#ifdef GRIDTUNE_SIMD128

namespace gridtune::detail::simd128 {

/// SSE2 compares only signed numbers. This keeps the order of steps, and undoes itself.
inline Ints flipSigns(Ints steps)
{
    return steps ^ copies16(0x8000);
}

/// Eight spans, with a register for each coordinate. The steps are signed.
template <int Dim>
struct Eight {
    std::array<Ints, Dim> min;
    std::array<Ints, Dim> max;
};

/// The four steps from `offset` on in each of eight spans, as a register for each step.
template <int Dim>
inline std::array<Ints, 4> transpose(const Span<Dim>* spans, std::size_t offset)
{
    const auto stepsOf = [&](std::size_t span) {
        return loadHalf(reinterpret_cast<const std::uint16_t*>(spans + span) + offset);
    };
    const auto two = [&](std::size_t first) {
        return flipSigns(zipLower16(stepsOf(first), stepsOf(first + 1)));
    };
    const Ints a = zipLower32(two(0), two(2));
    const Ints b = zipLower32(two(4), two(6));
    const Ints c = zipUpper32(two(0), two(2));
    const Ints d = zipUpper32(two(4), two(6));
    return {zipLower64(a, b), zipUpper64(a, b), zipLower64(c, d), zipUpper64(c, d)};
}

inline Eight<2> eightOf(const Span<2>* spans)
{
    const auto steps = transpose(spans, 0);
    return {{steps[0], steps[1]}, {steps[2], steps[3]}};
}

inline Eight<3> eightOf(const Span<3>* spans)
{
    const auto front = transpose(spans, 0);
    const auto back = transpose(spans, 2);
    return {{front[0], front[1], front[2]}, {front[3], back[2], back[3]}};
}

/// The four steps from `first` on, each in all the lanes of a register.
inline std::array<Ints, 4> spread(const void* first)
{
    const Ints steps = flipSigns(loadHalf(first));
    const Ints twice = zipLower16(steps, steps);
    return {spread32<0>(twice), spread32<1>(twice), spread32<2>(twice), spread32<3>(twice)};
}

inline Eight<2> copiesOf(const Span<2>& span)
{
    const auto steps = spread(&span);
    return {{steps[0], steps[1]}, {steps[2], steps[3]}};
}

inline Eight<3> copiesOf(const Span<3>& span)
{
    const auto front = spread(&span);
    const auto back = spread(&span.min[2]);
    return {{front[0], front[1], front[2]}, {front[3], back[2], back[3]}};
}

/// Where a column does not meet the row. `Onward` takes the row to have no end along x.
template <bool Onward, int Dim>
inline Ints apart(const Eight<Dim>& columns, const Eight<Dim>& row)
{
    Ints gaps = greaterS16(row.min[0], columns.max[0]);
    if constexpr (!Onward)
        gaps = gaps | greaterS16(columns.min[0], row.max[0]);
    for (int axis = 1; axis < Dim; ++axis)
        gaps = gaps | greaterS16(row.min[axis], columns.max[axis]) |
               greaterS16(columns.min[axis], row.max[axis]);
    return gaps;
}

/// Four spans, with x and y together in each lane of 32 bits. It takes a third of the shuffles of `Eight`.
struct Four {
    Ints min;
    Ints max;
};

inline Four fourOf(const Span<2>* spans)
{
    return {evens32(load(spans), load(spans + 2)), odds32(load(spans), load(spans + 2))};
}

inline Four fourCopiesOf(const Span<2>& span)
{
    return {spread32<0>(loadHalf(&span)), spread32<1>(loadHalf(&span))};
}

inline constexpr std::size_t halfSize = blockSize / 2;

/// Half a block of columns, in registers.
template <int Dim, bool Onward>
class HalfBlock {
public:
    explicit HalfBlock(const Span<Dim>* columns) : m_front(eightOf(columns)), m_back(eightOf(columns + 8)) {}

    Mask apartMask(const Span<Dim>& span) const
    {
        const Eight<Dim> row = copiesOf(span);
        return maskOf8(packS16(apart<Onward>(m_front, row), apart<Onward>(m_back, row)));
    }

    /// The greatest step along x at which a column ends.
    int lastEnd() const
    {
        Ints ends = maxS16(m_front.max[0], m_back.max[0]);
        ends = maxS16(ends, zipUpper64(ends, ends));
        ends = maxS16(ends, swapNeighbours32(ends));
        return static_cast<std::uint16_t>(lowerHalfOf(flipSigns(maxS16(ends, shiftRightU32<16>(ends)))));
    }

private:
    Eight<Dim> m_front;
    Eight<Dim> m_back;
};

/// Along an axis, two spans meet if one ends after the other starts by at most their lengths together. If it
/// ends before, the difference wraps round to more than that. No column may be inside out.
template <>
class HalfBlock<2, false> {
public:
    explicit HalfBlock(const Span<2>* columns)
    {
        for (std::size_t quarter = 0; quarter < 4; ++quarter) {
            const Four four = fourOf(columns + 4 * quarter);
            m_starts[quarter] = four.min;
            m_lengths[quarter] = subtract16(four.max, four.min);
        }
    }

    Mask apartMask(const Span<2>& span) const
    {
        const Four row = fourCopiesOf(span);
        const auto gapsOf = [&](std::size_t quarter) {
            return excessU16(excessU16(subtract16(row.max, m_starts[quarter]), m_lengths[quarter]),
                             subtract16(row.max, row.min));
        };
        // Packing saturates, so a gap never becomes 0.
        const Ints gaps = packS16(packS32(gapsOf(0), gapsOf(1)), packS32(gapsOf(2), gapsOf(3)));
        return maskOf8(equal8(gaps, copies32(0))) ^ 0xFFFFU;
    }

private:
    std::array<Ints, 4> m_starts;
    std::array<Ints, 4> m_lengths;
};

/// Which of the 8 columns of a bucket the row meets.
inline Mask bucketMask(const Span<3>* bucket, const Span<3>& row)
{
    return maskOf16(apart<false>(eightOf(bucket), copiesOf(row))) ^ 0xFFU;
}

inline Mask bucketMask(const Span<2>* bucket, const Span<2>& span)
{
    const Four row = fourCopiesOf(span);
    const auto gapsOf = [&](const Four& columns) {
        return excessU16(columns.min, row.max) | excessU16(row.min, columns.max);
    };
    return maskOf16(equal16(packS32(gapsOf(fourOf(bucket)), gapsOf(fourOf(bucket + 4))), copies32(0)));
}

/// Four ids, and their spans two by two.
struct Picked {
    Ints ids;
    Ints front;
    Ints back;
};

inline Picked pick(Lineup<2> lineup, const std::uint32_t* at)
{
    const Span<2>* spans = lineup.spans;
    return {
        shiftRightU32<Entry::startBits>(gather([&](std::size_t lane) { return lineup.entries + at[lane]; })),
        loadHalves(spans + at[0], spans + at[1]), loadHalves(spans + at[2], spans + at[3])};
}

/// Of two spans in each: a step is 0 if that end is not strictly past the other span's opposite end.
inline Ints crossings(Ints a, Ints b)
{
    // This makes the steps signed, and turns round the order of the minima.
    const Ints flips = copies64(0x8000'8000'7FFF'7FFF);
    return greaterS16(a ^ flips, swapNeighbours32(b) ^ flips);
}

} // namespace gridtune::detail::simd128

#endif
