#pragma once

#include "core/grid/src/tree/entry.hpp"
#include "core/grid/src/tree/hints.hpp"
#include "core/grid/src/tree/lattice.hpp"
#include "simd128.hpp"

namespace gridtune::detail {

/// The spans of some entries, with an array for each side, so that a register holds one side of many.
template <int Dim>
class SpanColumns {
public:
    static constexpr std::size_t capacity = 256;
    /// Rows of zeros fill the last block, so that a loop needs no scalar tail.
    static constexpr std::size_t rowsInBlock = 16;

    /// Takes 1 to `capacity` entries. `spans` is by id.
    SpanColumns(std::span<const Entry> entries, const Span<Dim>* spans)
    {
        for (Column& column : m_columns)
            std::fill_n(&column[(entries.size() - 1) / rowsInBlock * rowsInBlock], rowsInBlock, 0);
#ifdef GRIDTUNE_SIMD128
        if (const std::size_t count = entries.size(); count >= 8) {
            GRIDTUNE_KEEP_LOOP
            for (std::size_t row = 0; row < count; row += 8)
                gatherEight(entries.data(), spans, std::min(row, count - 8));
            return;
        }
#endif
        for (std::size_t row = 0; row < entries.size(); ++row) {
            for (int axis = 0; axis < Dim; ++axis) {
                m_columns[axis][row] = spans[entries[row].id()].min[axis];
                m_columns[Dim + axis][row] = spans[entries[row].id()].max[axis];
            }
        }
    }

    const std::uint16_t* side(int axis, bool upper) const
    {
        return m_columns[Dim * int{upper} + axis].data();
    }

private:
    using Column = std::array<std::uint16_t, capacity>;

#ifdef GRIDTUNE_SIMD128
    /// Transposes four steps of each span at a time. In 3D, the two fours overlap.
    void gatherEight(const Entry* entries, const Span<Dim>* spans, std::size_t row)
    {
        using namespace simd128;
        for (int first = 0; first + 4 <= 2 * Dim; first += 2) {
            const auto stepsOf = [&](std::size_t lane) {
                const auto* span = reinterpret_cast<const char*>(spans + entries[row + lane].id());
                return loadHalf(span + first * sizeof(std::uint16_t));
            };
            const Ints a = zipLower16(stepsOf(0), stepsOf(1));
            const Ints b = zipLower16(stepsOf(2), stepsOf(3));
            const Ints c = zipLower16(stepsOf(4), stepsOf(5));
            const Ints d = zipLower16(stepsOf(6), stepsOf(7));
            store(&m_columns[first][row], zipLower64(zipLower32(a, b), zipLower32(c, d)));
            store(&m_columns[first + 1][row], zipUpper64(zipLower32(a, b), zipLower32(c, d)));
            store(&m_columns[first + 2][row], zipLower64(zipUpper32(a, b), zipUpper32(c, d)));
            store(&m_columns[first + 3][row], zipUpper64(zipUpper32(a, b), zipUpper32(c, d)));
        }
    }
#endif

    alignas(32) std::array<Column, std::size_t{2} * Dim> m_columns; ///< In the order of a span's members.
};

} // namespace gridtune::detail
