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
        std::array<std::uint16_t, mostEntries> strips;
        const std::span ends(m_ends.data(), count());
        std::ranges::fill(ends, 0);
        tally(leaf, spanOfId, strips.data());
        std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), static_cast<std::uint32_t>(first));

        Span<Dim>* sortedSpans = sorted.spans.data();
        Entry* sortedEntries = sorted.entries.data();
        inBatches(leaf.size(), [&](std::size_t from, auto size) {
            std::array<std::uint32_t, size> places;
            for (std::size_t index = 0; index < size; ++index)
                places[index] = ends[strips[from + index]]++;
            for (std::size_t index = 0; index < size; ++index) {
                const Entry entry = leaf[from + index];
                sortedSpans[places[index]] = spanOfId[entry.id()];
                sortedEntries[places[index]] = entry;
            }
        });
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

    /// Calls `work(first, size)`, with a constant as the size. A pass that works out several addresses before
    /// it writes to them spares each read the wait to learn whether the last write was to the same place.
    template <class Work>
    static void inBatches(std::size_t count, const Work& work)
    {
        constexpr std::size_t size = 8;
        std::size_t first = 0;
        for (; first + size <= count; first += size)
            work(first, std::integral_constant<std::size_t, size>());
        for (; first < count; ++first)
            work(first, std::integral_constant<std::size_t, 1>());
    }

    /// Writes the strip of each entry, and counts those in each strip.
    void tally(std::span<const Entry> leaf, const Span<Dim>* spanOfId, std::uint16_t* strips)
    {
        // The spans of a leaf lie all over their array, so each is sent for well before its turn.
        constexpr std::size_t ahead = 32;
        prefetchAll(leaf);
        for (const Entry entry : leaf.first(ahead))
            prefetch(spanOfId[entry.id()]);
        // A copy stays in registers, where a member would be read again after each count is written.
        inBatches(leaf.size(), [&, ruler = m_ruler](std::size_t from, auto size) {
            const Entry* later = &leaf[std::min(from + ahead, leaf.size() - size)];
            std::array<std::uint16_t, size> batch;
            for (std::size_t index = 0; index < size; ++index) {
                prefetch(spanOfId[later[index].id()]);
                batch[index] = ruler.stripOf(spanOfId[leaf[from + index].id()].min[0]);
            }
            for (std::size_t index = 0; index < size; ++index) {
                strips[from + index] = batch[index];
                ++m_ends[batch[index]];
            }
        });
    }

    int m_bits; ///< Of a strip's number.
    Ruler m_ruler;
    std::array<std::uint32_t, 1U << mostBits> m_ends;
};

} // namespace gridtune::detail
