#pragma once

#include "entry.hpp"
#include "lattice.hpp"

namespace gridtune::detail {

/// Where the spans of a run of entries are. The keys are the entries themselves if `spans` is by id. If it
/// is in the order of the run they count from 0, so that the same kernel reads both.
template <int Dim>
struct SpanLookup {
    static constexpr std::size_t mostInOrder = 512;

    const Entry* keys;
    const Span<Dim>* spans;

    static SpanLookup inOrder(const Span<Dim>* spans)
    {
        static constexpr auto counting = [] {
            std::array<Entry, mostInOrder> entries{};
            for (Id place = 0; place < entries.size(); ++place)
                entries[place] = {place, 0};
            return entries;
        }();
        return {counting.data(), spans};
    }

    const Span<Dim>& operator[](std::size_t place) const { return spans[keys[place].id()]; }
};

} // namespace gridtune::detail
