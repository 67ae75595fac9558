#pragma once

// The scan of a leaf for one query, in standard C++. Each kernel's form is an overload on its type.

#include "kernel.hpp"

namespace gridtune::detail {

/// A query's shape on the lattice. For a box, both spans are its own.
template <int Dim>
struct QuerySpans {
    Span<Dim> outer; ///< An object can overlap the shape only if its span meets this.
    Span<Dim> inner; ///< An object overlaps the shape for certain if its span crosses this.
};

/// Entries of one leaf.
struct EntryRun {
    std::span<const Entry> entries;
    /// The axes along which the query starts in an earlier leaf. An object that does so too is found there.
    unsigned mustStart = 0;

    bool owns(Entry entry) const { return (entry.starts() & mustStart) == mustStart; }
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

/// Adds the objects that the run owns to `result`, which must have room for all of its entries.
/// `spans` is by id.
template <int Dim>
void scan(PortableKernel /*kernel*/, EntryRun run, const Span<Dim>* spans, const QuerySpans<Dim> query,
          ScanResult& result)
{
    for (const Entry entry : run.entries) {
        const Span<Dim>& span = spans[entry.id()];
        if (span.meets(query.outer) && run.owns(entry)) {
            IdBatch& batch = span.crosses(query.inner) ? result.certain : result.doubtful;
            batch.ids[batch.count++] = entry.id();
        }
    }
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
