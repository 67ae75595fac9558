#pragma once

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

/// Bit n is set if `row` overlaps column `first + n`, for n below `count`, which is at most 32.
///
/// There is no branch, and the bits come from a table because SSE2 cannot shift each lane by its
/// own amount. Compilers turn this into vector compares.
template <int Dim, class Scalar>
std::uint32_t overlapBits(const Box<Dim, Scalar>& row, const Columns<Dim, Scalar>& columns, std::size_t first,
                          std::size_t count)
{
    static constexpr auto bitOf = [] {
        std::array<std::uint32_t, 32> table{};
        for (unsigned n = 0; n < table.size(); ++n)
            table[n] = 1U << n;
        return table;
    }();
    std::uint32_t bits = 0;
    for (std::size_t n = 0; n < count; ++n) {
        std::uint32_t bit = bitOf[n];
        for (int axis = 0; axis < Dim; ++axis) {
            bit &= 0U - static_cast<std::uint32_t>(columns.min[axis][first + n] <= row.max[axis]);
            bit &= 0U - static_cast<std::uint32_t>(row.min[axis] <= columns.max[axis][first + n]);
        }
        bits |= bit;
    }
    return bits;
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
