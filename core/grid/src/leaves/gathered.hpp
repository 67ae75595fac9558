#pragma once

#include "core/grid/src/kernels/kernel.hpp"
#include "core/grid/src/tree/room.hpp"

namespace gridtune::detail {

/// Entries with copies of their spans, side by side as a kernel reads them. It is scratch space, kept
/// between frames.
template <int Dim>
struct Gathered {
    std::vector<Span<Dim>> spans;
    std::vector<Entry> entries;

    /// There is always a block to spare, since a kernel reads whole blocks.
    bool hasRoomFor(std::size_t size) const { return size + blockSize <= spans.size(); }

    /// The spare room stops at `most`.
    void makeRoomFor(std::size_t size, std::size_t most = SIZE_MAX - blockSize)
    {
        extendScratch(spans, size + blockSize, most + blockSize);
        extendScratch(entries, size + blockSize, most + blockSize);
    }

    Lineup<Dim> lineup() const { return {spans.data(), entries.data()}; }
    Block<Span<Dim>> spansFrom(std::size_t first) const { return Block<Span<Dim>>(&spans[first], blockSize); }

    /// Copies a leaf to the places from `first` on.
    void take(std::span<const Entry> leaf, const Span<Dim>* spanOfId, std::size_t first)
    {
        Span<Dim>* span = &spans[first];
        Entry* copy = &entries[first];
        for (const Entry entry : leaf) {
            *span++ = spanOfId[entry.id()];
            *copy++ = entry;
        }
    }

    /// For the columns in `block`, of which those in `wanted` take part.
    template <class Kernel>
    PairFilter filterFor(Kernel kernel, Range block, Mask wanted, PairFilter::Columns columns) const
    {
        PairFilter filter{{}, block.first, columns};
        filter.ownedWith.fill(wanted & ~Mask{0} >> (blockSize - block.size));
        for (int axis = 0; axis < Dim; ++axis) {
            const Mask starting = kernel.startingAlong(axis, Block<Entry>(&entries[block.first], blockSize));
            for (unsigned starts = 0; starts < filter.ownedWith.size(); ++starts)
                filter.ownedWith[starts] &= (starts >> axis & 1U) != 0 ? ~Mask{0} : starting;
        }
        return filter;
    }
};

} // namespace gridtune::detail
