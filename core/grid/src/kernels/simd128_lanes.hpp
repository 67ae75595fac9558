#pragma once

// Small operations on 4 lanes of 32 bits, for any instruction set of simd128.hpp.

#include "overlap_masks.hpp"
#include "simd128.hpp"

#ifdef GRIDTUNE_SIMD128

#include <gridtune/grid.hpp>

#include <array>
#include <bit>
#include <cstring>

namespace gridtune::detail::simd128 {

inline constexpr std::size_t laneCount = 4;
inline constexpr unsigned allLanes = 0xF;

/// Reads 32 bits from each `addressOf(lane)`.
template <class AddressOf>
inline Ints gather(const AddressOf& addressOf)
{
    const auto at = [&](std::size_t lane) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, addressOf(lane), sizeof bits);
        return laneOf(bits);
    };
    return zipLower64(zipLower32(at(0), at(1)), zipLower32(at(2), at(3)));
}

/// The numbers of the lanes in `mask`, rising.
inline Ints lanesIn(unsigned mask)
{
    static constexpr auto table = [] {
        std::array<std::array<std::uint32_t, laneCount>, allLanes + 1> numbers{};
        for (unsigned bits = 0; bits <= allLanes; ++bits) {
            for (unsigned rest = bits, place = 0; rest != 0; rest &= rest - 1)
                numbers[bits][place++] = std::countr_zero(rest);
        }
        return numbers;
    }();
    return load(&table[mask]);
}

/// The lanes in `mask`. SSE2 has no instruction that counts bits.
inline std::size_t countOf(unsigned mask)
{
    static constexpr std::array<std::uint8_t, allLanes + 1> counts{0, 1, 1, 2, 1, 2, 2, 3,
                                                                   1, 2, 2, 3, 2, 3, 3, 4};
    return counts[mask];
}

/// A loop takes `size` items four at a time. This counts the lanes in its last `mask` that are past their
/// end.
inline std::size_t countPast(std::size_t size, unsigned mask)
{
    return countOf(mask >> ((size - 1) % laneCount + 1));
}

inline unsigned nonZerosOf(Ints lanes)
{
    return maskOf32(equal32(lanes, copies32(0))) ^ allLanes;
}

/// Which bit is set in each lane: its exponent as a float.
inline Ints numbersOf(Ints bits)
{
    return subtract32(shiftRightU32<24>(shiftLeft32<1>(asInts(floatsOfS32(bits)))), copies32(127));
}

/// Item n has its lowest n bits set. SSE2 cannot shift each lane by its own amount.
inline constexpr auto lowestBits = [] {
    std::array<Mask, blockSize + rowsAtOnce> table{};
    for (std::size_t width = 1; width < table.size(); ++width)
        table[width] = 2 * table[width - 1] + 1;
    return table;
}();

/// `PairFilter::ownedWith` for four entries at once. SSE2 cannot look lanes up, so it goes axis by axis.
class Ownership {
public:
    explicit Ownership(const PairFilter& filter)
        : m_all(copies32(filter.ownedWith[0b111])),
          m_starting{copies32(filter.ownedWith[0b110]), copies32(filter.ownedWith[0b101]),
                     copies32(filter.ownedWith[0b011])},
          m_dependsOnZ(filter.ownedWith[0b011] != filter.ownedWith[0b111])
    {
    }

    Ints ownedWith(Ints entries) const
    {
        const Ints owned = m_all & along<0>(entries) & along<1>(entries);
        return m_dependsOnZ ? owned & along<2>(entries) : owned;
    }

private:
    template <int Axis>
    Ints along(Ints entries) const
    {
        return m_starting[Axis] | shiftRightS32<31>(shiftLeft32<31 - Axis>(entries));
    }

    Ints m_all;
    std::array<Ints, 3> m_starting; ///< By axis, the columns that start in the leaf.
    bool m_dependsOnZ;
};

inline void writeMatches(Hit* hits, Ints rows, Ints columns)
{
    store(hits, zipLower32(rows, columns));
    store(hits + 2, zipUpper32(rows, columns));
}

inline void writeMatches(Pair* pairs, Ints rows, Ints columns)
{
    const Ints swap = (rows ^ columns) & greaterS32(rows, columns);
    store(pairs, zipLower32(rows ^ swap, columns ^ swap));
    store(pairs + 2, zipUpper32(rows ^ swap, columns ^ swap));
}

} // namespace gridtune::detail::simd128

#endif
