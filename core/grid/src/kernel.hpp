#pragma once

#include <gridtune/fixed.hpp>
#include <gridtune/geometry.hpp>

#include <array>
#include <cstdint>

namespace gridtune::detail {

inline constexpr unsigned blockSize = 64; ///< Columns in a block: one for each bit of a mask.
inline constexpr unsigned groupSize = 8;  ///< Columns compared at once.

/// Up to 64 boxes with one array for each coordinate, which is the layout that vectorises.
template <int Dim, class Scalar>
struct Columns {
    std::array<std::array<Scalar, blockSize>, Dim> min{};
    std::array<std::array<Scalar, blockSize>, Dim> max{};

    void set(unsigned column, const Box<Dim, Scalar>& box)
    {
        for (int axis = 0; axis < Dim; ++axis) {
            min[axis][column] = box.min[axis];
            max[axis][column] = box.max[axis];
        }
    }
};

/// Item n is `1 << n`. SSE2 cannot shift each lane by its own amount, but it can load from a table.
template <class Lane>
inline constexpr auto bitOf = [] {
    std::array<Lane, blockSize / 2> table{};
    for (unsigned n = 0; n < table.size(); ++n)
        table[n] = Lane{1} << n;
    return table;
}();

/// Bit n is set if `row` overlaps column `first + n`, for n below `count`, which is at most 32.
/// There is no branch, so compilers turn this into vector compares.
template <int Dim, class Scalar>
std::uint32_t overlapBits(const Box<Dim, Scalar>& row, const Columns<Dim, Scalar>& columns, std::size_t first,
                          std::size_t count)
{
    std::uint32_t bits = 0;
    for (std::size_t n = 0; n < count; ++n) {
        std::uint32_t bit = bitOf<std::uint32_t>[n];
        for (int axis = 0; axis < Dim; ++axis) {
            bit &= 0U - static_cast<std::uint32_t>(columns.min[axis][first + n] <= row.max[axis]);
            bit &= 0U - static_cast<std::uint32_t>(row.min[axis] <= columns.max[axis][first + n]);
        }
        bits |= bit;
    }
    return bits;
}

/// SSE2 cannot compare 64-bit integers, but it can subtract them, and a negative difference is a gap.
/// None overflows within `fixedLimit`.
template <int Dim>
std::uint32_t overlapBits(const Box<Dim, Fixed>& row, const Columns<Dim, Fixed>& columns, std::size_t first,
                          std::size_t count)
{
    std::uint64_t bits = 0;
    for (std::size_t n = 0; n < count; ++n) {
        std::int64_t signs = 0;
        for (int axis = 0; axis < Dim; ++axis) {
            signs |= row.max[axis].raw() - columns.min[axis][first + n].raw();
            signs |= columns.max[axis][first + n].raw() - row.min[axis].raw();
        }
        bits |= bitOf<std::uint64_t>[n] & ((static_cast<std::uint64_t>(signs) >> 63) - 1);
    }
    return static_cast<std::uint32_t>(bits);
}

/// Bit n is set if `row` overlaps column n, for n below `count`. Whole groups are compared, so
/// that the loop has no scalar tail, and the bits from `count` up mean nothing.
template <int Dim, class Scalar>
std::uint64_t overlapMask(const Box<Dim, Scalar>& row, const Columns<Dim, Scalar>& columns, unsigned count)
{
    constexpr unsigned half = blockSize / 2;
    const unsigned padded = (count + groupSize - 1) / groupSize * groupSize;
    if (padded <= half)
        return overlapBits(row, columns, 0, padded);
    return overlapBits(row, columns, 0, half) | std::uint64_t{overlapBits(row, columns, half, padded - half)}
                                                    << half;
}

} // namespace gridtune::detail
