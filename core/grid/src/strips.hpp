#pragma once

#include "gathered.hpp"

#include <numeric>

namespace gridtune::detail {

/// Cuts a leaf into thin strips along x, and sorts its entries by the strip where they start.
///
/// A block of columns then covers a narrow band, and needs only the rows up to where that band ends. So a
/// leaf can be large, which leaves fewer objects on its borders, and fewer that cross them.
template <int Dim>
class Strips {
public:
    /// In a small leaf, sorting costs more than it saves. A huge one does not fit the fixed scratch space.
    static bool suit(std::size_t entries) { return entries >= leastEntries && entries <= mostEntries; }

    /// A few entries to a strip.
    Strips(const Place<Dim>& place, std::size_t entries)
        : m_bits(std::min(
              {static_cast<int>(std::bit_width(entries)) - 2, largestDepth - place.depth, mostBits})),
          m_ruler{place.firstStep(0), largestDepth - place.depth - m_bits}
    {
    }

    /// A counting sort of `leaf` into the places from `first` on.
    void sort(std::span<const Entry> leaf, const Span<Dim>* spanOfId, Gathered<Dim>& sorted,
              std::size_t first)
    {
        prefetchAll(leaf);
        std::array<std::uint16_t, mostEntries> strips;
        const std::span ends(m_ends.data(), count());
        std::ranges::fill(ends, 0);
        // A copy stays in registers, where a member would be read again after each count is written.
        const Ruler ruler = m_ruler;
        // The spans of a leaf lie all over their array, so each is sent for well before its turn.
        constexpr std::size_t ahead = 32;
        for (const Entry entry : leaf.first(ahead))
            prefetch(spanOfId[entry.id()]);
        for (std::size_t index = 0; index < leaf.size(); ++index) {
            prefetch(spanOfId[leaf[std::min(index + ahead, leaf.size() - 1)].id()]);
            strips[index] = ruler.stripOf(spanOfId[leaf[index].id()].min[0]);
            ++ends[strips[index]];
        }
        std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), static_cast<std::uint32_t>(first));

        Span<Dim>* sortedSpans = sorted.spans.data();
        Entry* sortedEntries = sorted.entries.data();
        for (std::size_t index = 0; index < leaf.size(); ++index) {
            const Entry entry = leaf[index];
            const std::uint32_t place = ends[strips[index]]++;
            sortedSpans[place] = spanOfId[entry.id()];
            sortedEntries[place] = entry;
        }
    }

    std::size_t count() const { return std::size_t{1} << m_bits; }

    /// No sorted entry from this place on starts at or before `step`.
    std::size_t endOfStartsBy(int step) const
    {
        return m_ends[std::min<std::size_t>(m_ruler.stripOf(step), count() - 1)];
    }

private:
    static constexpr std::size_t leastEntries = 160;
    static constexpr std::size_t mostEntries = 2048;
    static constexpr int mostBits = 8;

    struct Ruler {
        int firstStep;
        int shift;

        /// What starts in an earlier cell is in the first strip.
        std::uint16_t stripOf(int step) const
        {
            return static_cast<std::uint16_t>(std::max(step - firstStep, 0) >> shift);
        }
    };

    int m_bits; ///< Of a strip's number.
    Ruler m_ruler;
    std::array<std::uint32_t, 1U << mostBits> m_ends;
};

} // namespace gridtune::detail
