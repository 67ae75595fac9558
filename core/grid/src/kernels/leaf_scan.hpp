#pragma once

// The scan of a leaf for one query, in standard C++. Each kernel's form is an overload on its type.

#include "core/grid/src/tree/span_lookup.hpp"
#include "kernel.hpp"

namespace gridtune::detail {

/// A query's shape on the lattice. For a box, both spans are its own.
template <int Dim>
struct QuerySpans {
    Span<Dim> outer; ///< An object can overlap the shape only if its span meets this.
    Span<Dim> inner; ///< An object overlaps the shape for certain if its span crosses this.
};

/// Bit n stands for entry n of a run.
using RunMask = std::uint64_t;
inline constexpr std::size_t runMaskSize = 64;

/// Entries of one leaf: at least one, and no more than a batch holds.
struct EntryRun {
    std::span<const Entry> entries;
    /// The axes along which the query starts in an earlier leaf. An object that does so too is found there.
    unsigned mustStart = 0;

    bool owns(Entry entry) const { return (entry.starts() & mustStart) == mustStart; }

    std::span<const Entry> entriesOfMask(std::size_t index) const
    {
        const std::span<const Entry> rest = entries.subspan(index * runMaskSize);
        return rest.first(std::min(rest.size(), runMaskSize));
    }
};

struct IdBatch {
    static constexpr std::size_t capacity = 512;

    std::array<Id, capacity + blockSize> ids; ///< A kernel may write a block past the last id.
    std::size_t count = 0;
};

/// The objects whose spans meet a query's.
struct ScanResult {
    IdBatch certain;
    IdBatch doubtful; ///< Only their boxes can tell.
};

/// Calls `visit(eight, place, repeats)` for each eight entries, of which there must be some. So that nothing
/// is read past their end, the last call starts with entries that are to be ignored. `repeats` counts them,
/// and `place` is that of the entry after them.
template <class Visit>
void forEachEight(std::span<const Entry> entries, const Visit& visit)
{
    constexpr std::size_t eight = 8;
    const std::size_t last = (entries.size() - 1) / eight * eight;
    GRIDTUNE_KEEP_LOOP
    for (std::size_t place = 0; place < last; place += eight)
        visit(&entries[place], place, 0);

    const std::size_t repeats = last + eight - entries.size();
    const bool isShort = entries.size() < eight;
    std::array<Entry, eight> padded;
    if (isShort) {
        for (std::size_t lane = 0; lane < eight; ++lane)
            padded[lane] = entries[std::max(lane, repeats) - repeats];
    }
    visit(isShort ? padded.data() : &entries[last - repeats], last, repeats);
}

/// Which of 1 to `runMaskSize` entries have spans that meet `span`. `spans` is by id.
template <int Dim>
RunMask meetingMask(PortableKernel /*kernel*/, std::span<const Entry> entries, const Span<Dim>* spans,
                    const Span<Dim> span)
{
    RunMask mask = 0;
    for (std::size_t place = entries.size(); place-- > 0;)
        mask = 2 * mask + static_cast<RunMask>(spans[entries[place].id()].meets(span));
    return mask;
}

/// Adds the objects that the run owns to `result`, which must have room for all of its entries. This form
/// does the least for an entry that misses, so it suits a query that is much smaller than the leaf.
template <class Kernel, int Dim>
void scanSparse(Kernel kernel, EntryRun run, SpanLookup<Dim> lookup, const QuerySpans<Dim>& query,
                ScanResult& result)
{
    // All the masks come first, so that no mispredicted branch holds up the loads of the spans.
    std::array<RunMask, IdBatch::capacity / runMaskSize> masks;
    const EntryRun keys{{lookup.keys, run.entries.size()}};
    const std::size_t maskCount = (run.entries.size() + runMaskSize - 1) / runMaskSize;
    GRIDTUNE_KEEP_LOOP
    for (std::size_t index = 0; index < maskCount; ++index)
        masks[index] = meetingMask(kernel, keys.entriesOfMask(index), lookup.spans, query.outer);

    std::size_t certain = result.certain.count;
    std::size_t doubtful = result.doubtful.count;
    GRIDTUNE_KEEP_LOOP
    for (std::size_t index = 0; index < maskCount; ++index) {
        GRIDTUNE_KEEP_LOOP
        for (RunMask rest = masks[index]; rest != 0; rest &= rest - 1) {
            const std::size_t place = index * runMaskSize + std::countr_zero(rest);
            const Entry entry = run.entries[place];
            const auto owned = static_cast<std::size_t>(run.owns(entry));
            const auto crossing = static_cast<std::size_t>(lookup[place].crosses(query.inner));
            result.certain.ids[certain] = result.doubtful.ids[doubtful] = entry.id();
            certain += owned & crossing;
            doubtful += owned & ~crossing;
        }
    }
    result.certain.count = certain;
    result.doubtful.count = doubtful;
}

/// The same, where many entries meet the query. A kernel may have a faster form for that.
template <class Kernel, int Dim>
void scanDense(Kernel kernel, EntryRun run, const Span<Dim>* spans, const QuerySpans<Dim>& query,
               ScanResult& result)
{
    scanSparse(kernel, run, {run.entries.data(), spans}, query, result);
}

/// Adds the objects that the run owns to `batch`, wherever they are.
inline void takeAll(PortableKernel /*kernel*/, EntryRun run, IdBatch& batch)
{
    std::size_t count = batch.count;
    for (const Entry entry : run.entries) {
        batch.ids[count] = entry.id();
        count += static_cast<std::size_t>(run.owns(entry));
    }
    batch.count = count;
}

} // namespace gridtune::detail
