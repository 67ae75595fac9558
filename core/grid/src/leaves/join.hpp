#pragma once

#include "sample.hpp"

#include <optional>

namespace gridtune::detail {

/// Moves the entries that pass to the front, and counts them. It does not branch on the test.
template <class Test>
std::size_t putFirst(std::span<Entry> entries, const Test& passes)
{
    std::size_t count = 0;
    for (Entry& place : entries) {
        const Entry entry = place;
        place = entries[count];
        entries[count] = entry;
        count += static_cast<std::size_t>(passes(entry));
    }
    return count;
}

/// Some entries of a leaf, or some queries that touch it. A search may change their order.
template <int Dim, class Scalar>
struct Group {
    std::span<Entry> entries;
    const Span<Dim>* spans;        ///< By id.
    const Box<Dim, Scalar>* boxes; ///< By id.

    std::size_t size() const { return entries.size(); }
    Group before(std::size_t place) const { return {entries.first(place), spans, boxes}; }
    Group from(std::size_t place) const { return {entries.subspan(place), spans, boxes}; }
};

/// The task of finding which rows overlap which columns. If both are one group, each pair is wanted once.
template <int Dim, class Scalar>
struct Join {
    Group<Dim, Scalar> rows;
    Group<Dim, Scalar> columns;
    /// Where the leaf has been cut. A pair whose overlap starts before that belongs to another part.
    std::array<std::optional<Scalar>, Dim> floor{};

    bool isWithinGroup() const { return rows.entries.data() == columns.entries.data(); }
    std::size_t smallerSize() const { return std::min(rows.size(), columns.size()); }
    std::size_t largerSize() const { return std::max(rows.size(), columns.size()); }
};

} // namespace gridtune::detail
