#pragma once

#include "span_columns.hpp"
#include "step_lanes.hpp"

#include <numeric>

namespace gridtune::detail {

/// A lower bound, from an object's span alone, of how far a search must go to meet the object.
using Rank = std::uint16_t;
/// The rank of an object that the search cannot meet.
inline constexpr Rank unranked = 0xFFFF;

/// Some entries of a leaf, to be taken in the order of their ranks. A search wants only the first few, so
/// they are not sorted: each is picked by a pass that has no branch.
template <int Dim>
class RankedEntries {
public:
    static constexpr std::size_t capacity = SpanColumns<Dim>::capacity;

    /// Takes 1 to `capacity` entries. `ranking.ranksAt<Lanes>(columns, row)` ranks a register of rows.
    template <class Ranking>
    RankedEntries(const KernelChoice& withKernel, std::span<const Entry> entries, const Span<Dim>* spans,
                  const Ranking& ranking)
        : m_withKernel(withKernel), m_entries(entries)
    {
        m_next = withKernel([&](auto kernel) {
            return kernel.run([&] {
                rank<decltype(lanesOf(kernel))>(SpanColumns<Dim>(entries, spans), ranking);
                return leastFrom(0);
            });
        });
    }

    /// Calls `visit(id)` for each entry whose rank is at most `limit()`, which may fall meanwhile and must be
    /// under `unranked`. Picking all would take quadratic time, so only the first `inOrder` come in order.
    template <class Limit, class Visit>
    void forEachWithin(std::size_t inOrder, const Limit& limit, const Visit& visit)
    {
        for (std::size_t picks = 0; picks < inOrder; ++picks) {
            if (m_next >> rowBits > limit())
                return;
            const Key key = m_next;
            m_next =
                m_withKernel([&](auto kernel) { return kernel.run([&] { return leastFrom(key + 1); }); });
            visit(m_entries[key % capacity].id());
        }
        for (const Key key : std::span(m_keys).first(paddedSize())) {
            if (key >= m_next && key >> rowBits <= limit())
                visit(m_entries[key % capacity].id());
        }
    }

private:
    /// A rank above a row, so that no two are equal.
    using Key = std::uint32_t;

    static constexpr int rowBits = 16;
    static constexpr auto rowNumbers = [] {
        std::array<std::uint16_t, capacity> numbers{};
        std::iota(numbers.begin(), numbers.end(), std::uint16_t{0});
        return numbers;
    }();

    std::size_t paddedSize() const
    {
        constexpr std::size_t block = SpanColumns<Dim>::rowsInBlock;
        return (m_entries.size() + block - 1) / block * block;
    }

    template <class Lanes, class Ranking>
    GRIDTUNE_IN_KERNEL void rank(const SpanColumns<Dim>& columns, const Ranking ranking)
    {
        const Lanes used = static_cast<std::uint16_t>(m_entries.size());
        const std::size_t end = paddedSize();
        GRIDTUNE_KEEP_LOOP
        for (std::size_t row = 0; row < end; row += Lanes::width) {
            const Lanes rows(&rowNumbers[row]);
            const Lanes unused = used.over(rows).equals({});
            (ranking.template ranksAt<Lanes>(columns, row) | unused).storeAbove(rows, &m_keys[row]);
        }
    }

    /// The keys before `first` wrap round to the top. If there are no others, the result is unranked.
    GRIDTUNE_IN_KERNEL Key leastFrom(Key first) const
    {
        const std::size_t rows = paddedSize();
        Key least = ~first;
        GRIDTUNE_KEEP_LOOP
        for (std::size_t row = 0; row < rows; ++row) {
            const Key offset = m_keys[row] - first;
            least = offset < least ? offset : least;
        }
        return first + least;
    }

    const KernelChoice& m_withKernel;
    std::span<const Entry> m_entries;
    Key m_next; ///< The least that has not been visited.
    alignas(32) std::array<Key, capacity> m_keys;
};

} // namespace gridtune::detail
