#pragma once

#include "core/grid/src/kernels/step_lanes.hpp"
#include "core/grid/src/tree/span_lookup.hpp"

#include <numeric>

namespace gridtune::detail {

/// A lower bound, from an object's span alone, of how far a search must go to meet the object.
using Rank = std::uint16_t;
/// The rank of an object that the search cannot meet.
inline constexpr Rank unranked = 0xFFFF;

/// A span in each lane.
template <int Dim, class Lanes>
struct SpanLanes {
    std::array<Lanes, Dim> min;
    std::array<Lanes, Dim> max;
};

/// Some entries of a leaf, to be taken in the order of their ranks. A search wants only the first few, so
/// they are not sorted: each is picked by a pass that has no branch.
template <int Dim>
class RankedEntries {
public:
    static constexpr std::size_t capacity = 256;
    static_assert(capacity <= SpanLookup<Dim>::mostInOrder);

    /// Takes 1 to `capacity` entries. `ranking.ranksOf` takes a `SpanLanes`.
    template <class Ranking>
    RankedEntries(const KernelChoice& withKernel, const Entry* entries, std::size_t count,
                  SpanLookup<Dim> spans, const Ranking& ranking)
        : m_withKernel(withKernel), m_entries(entries), m_keyCount((count + block - 1) / block * block)
    {
        m_next = withKernel([&](auto kernel) {
            return kernel.run([&] {
                rank<decltype(lanesOf(kernel))>(count, spans, ranking);
                return leastFrom(0);
            });
        });
    }

    /// Whether an entry is left whose rank is at most `limit`, which must be under `unranked`.
    bool hasWithin(Rank limit) const { return m_next >> rowBits <= limit; }

    /// Takes the entry of the least rank that is left. `hasWithin` must be true.
    Id pick()
    {
        const Key key = m_next;
        m_next = m_withKernel([&](auto kernel) { return kernel.run([&] { return leastFrom(key + 1); }); });
        return m_entries[key % capacity].id();
    }

    /// Calls `visit(id)`, in any order, for each entry that is left and is within `limit()`, which may fall.
    template <class Limit, class Visit>
    void forEachWithin(const Limit& limit, const Visit& visit) const
    {
        for (const Key key : std::span(m_keys).first(m_keyCount)) {
            if (key >= m_next && key >> rowBits <= limit())
                visit(m_entries[key % capacity].id());
        }
    }

private:
    /// A rank above a row, so that no two ranked keys are equal.
    using Key = std::uint32_t;

    static constexpr int rowBits = 16;
    /// The most lanes that any kernel has.
    static constexpr std::size_t block = 16;
    static constexpr auto rowNumbers = [] {
        std::array<std::uint16_t, capacity> numbers{};
        std::iota(numbers.begin(), numbers.end(), std::uint16_t{0});
        return numbers;
    }();

    template <class Lanes>
    GRIDTUNE_IN_KERNEL static SpanLanes<Dim, Lanes> gather(const Entry* entries, const Span<Dim>* spans)
    {
        const std::array front = Lanes::gatherFourSteps(entries, spans, 0);
        if constexpr (Dim == 2) {
            return {{front[0], front[1]}, {front[2], front[3]}};
        } else {
            const std::array back = Lanes::gatherFourSteps(entries, spans, 2);
            return {{front[0], front[1], front[2]}, {back[1], back[2], back[3]}};
        }
    }

    /// The last register steps back, so as not to read past the entries. The rows that it repeats are left
    /// unranked, and so are those that fill up a short list.
    template <class Lanes, class Ranking>
    GRIDTUNE_IN_KERNEL void rank(std::size_t count, SpanLookup<Dim> lookup, const Ranking ranking)
    {
        const Entry* entries = lookup.keys;
        std::array<Entry, Lanes::width> filled;
        if (count < filled.size()) {
            for (std::size_t row = 0; row < filled.size(); ++row)
                filled[row] = entries[std::min(row, count - 1)];
            entries = filled.data();
        }
        const std::size_t lastStart = std::max(count, Lanes::width) - Lanes::width;
        const Lanes lastRow = static_cast<std::uint16_t>(count - 1);
        const std::size_t end = m_keyCount;
        GRIDTUNE_KEEP_LOOP
        for (std::size_t row = 0; row < end; row += Lanes::width) {
            const std::size_t start = std::min(row, lastStart);
            const Lanes rows(&rowNumbers[start]);
            const Lanes strays = Lanes(static_cast<std::uint16_t>(row)).over(rows) | rows.over(lastRow);
            const Lanes ranks = ranking.ranksOf(gather<Lanes>(entries + start, lookup.spans));
            (ranks | (strays.equals({}) ^ unranked)).storeAbove(rows, &m_keys[row]);
        }
    }

    /// The keys before `first` wrap round to the top. If there are no others, the result is unranked.
    GRIDTUNE_IN_KERNEL Key leastFrom(Key first) const
    {
        // Two halves at once make a shorter chain. The division tells the compiler that no tail is left.
        const std::size_t half = m_keyCount / block * (block / 2);
        Key least = ~first;
        GRIDTUNE_KEEP_LOOP
        for (std::size_t row = 0; row < half; ++row) {
            const Key offset = std::min<Key>(m_keys[row] - first, m_keys[half + row] - first);
            least = offset < least ? offset : least;
        }
        return first + least;
    }

    const KernelChoice& m_withKernel;
    const Entry* m_entries;
    std::size_t m_keyCount; ///< Whole blocks.
    Key m_next;             ///< The least that has not been picked.
    alignas(32) std::array<Key, capacity> m_keys;
};

} // namespace gridtune::detail
