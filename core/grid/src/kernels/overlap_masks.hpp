#pragma once

// What the kernels work on. A row is compared with a block of columns, which gives a mask.

#include "core/grid/src/tree/entry.hpp"
#include "core/grid/src/tree/lattice.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace gridtune::detail {

/// Bit n stands for column n of a block.
using Mask = std::uint32_t;
inline constexpr std::size_t blockSize = 32;
inline constexpr std::size_t bucketSize = 8;   ///< The columns in a bucket of a `QueryTable`.
inline constexpr std::size_t rowsAtOnce = 256; ///< The most that a kernel is given.

/// A kernel works on a whole block. What follows the columns in use must be readable, and the bits
/// that it gives mean nothing.
template <class Item>
using Block = std::span<const Item, blockSize>;

/// A run of places in an array.
struct Range {
    std::size_t first = 0;
    std::size_t size = 0;

    std::size_t end() const { return first + size; }
    /// At most `count` places, from `place` on.
    Range from(std::size_t place, std::size_t count) const { return {place, std::min(count, end() - place)}; }
};

/// Which columns of a block a row may pair with.
struct PairFilter {
    /// Where the rows are the columns' own leaf, each takes only the earlier ones, so that a pair comes once.
    /// In a leaf that is sorted into strips, those also lie behind it along x.
    enum class Columns { All, Earlier, Behind };

    /// By the axes along which the row starts in the leaf: the columns whose pair with it the leaf reports.
    /// Along each of the other axes, those columns must start in the leaf.
    std::array<Mask, 8> ownedWith;
    std::size_t firstColumn;
    Columns columns;

    /// How many columns `row` may take. Each next row may take one more.
    std::size_t widthFor(std::size_t row) const
    {
        return columns == Columns::All ? blockSize : std::min(row - firstColumn, blockSize);
    }
};

/// For each of some rows, the columns whose spans it meets. Rows and columns are places in arrays.
struct OverlapMasks {
    static constexpr std::size_t room = 2 * rowsAtOnce + blockSize;

    std::array<Mask, room> masks;
    std::array<std::uint32_t, room> rows;
    std::array<std::uint32_t, room> firstColumns;
    std::size_t count = 0;

    /// Always writes at `place`, and moves it on only if the mask has a column, so that it needs no
    /// branch. A loop keeps `place` in a register, and sets `count` at its end.
    void write(std::size_t& place, std::size_t row, std::size_t firstColumn, Mask mask)
    {
        masks[place] = mask;
        rows[place] = static_cast<std::uint32_t>(row);
        firstColumns[place] = static_cast<std::uint32_t>(firstColumn);
        place += static_cast<std::size_t>(mask != 0);
    }
};

/// Rows and columns whose spans meet, two by two.
struct Candidates {
    static constexpr std::size_t room = rowsAtOnce + OverlapMasks::room;

    std::array<std::uint32_t, room> rows;
    std::array<std::uint32_t, room> columns;
    std::size_t count = 0;
};

/// Candidates by their ids, each a `Pair` or a `Hit`.
template <class Match>
struct Identified {
    std::array<Match, Candidates::room> matches;
    std::size_t count = 0;
    /// The places of the matches whose spans do not cross, rising.
    std::array<std::uint32_t, Candidates::room> doubts;
    std::size_t doubtCount = 0;
};

/// The arrays that rows or columns are places in.
template <int Dim>
struct Lineup {
    const Span<Dim>* spans;
    const Entry* entries;
};

} // namespace gridtune::detail
