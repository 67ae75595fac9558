#pragma once

#include "gathered.hpp"

#include <numeric>

namespace gridtune::detail {

/// In a shorter list, sorting costs more than it saves.
inline constexpr std::size_t leastForStrips = 160;
/// The scratch space for so many is on the stack.
inline constexpr std::size_t mostForStrips = 2048;

/// Sorts entries by the thin strip along x where they start.
///
/// A block of columns then covers a narrow band, and needs only the rows up to where that band ends. So a
/// leaf can be large, which leaves fewer objects on its borders, and fewer that cross them.
template <int Dim>
class Strips {
public:
    /// A few of the `entries` to a strip. A sample of them starts from `firstStep` to `lastStep`.
    Strips(int firstStep, int lastStep, std::size_t entries)
        : m_count(std::min(entries / entriesEach + 1, mostStrips))
    {
        // A sample falls short of both ends.
        const int margin = (lastStep - firstStep) / 8;
        m_ruler = {firstStep - margin, lastStep + margin,
                   static_cast<std::uint32_t>(m_count << 16) / (lastStep - firstStep + 2 * margin + 1)};
    }

    /// A counting sort into the places from `first` on. `spans` is beside `entries`.
    void sort(std::span<const Entry> entries, const Span<Dim>* spans, Gathered<Dim>& sorted,
              std::size_t first)
    {
        std::array<std::uint16_t, mostForStrips> strips;
        const Ruler ruler = m_ruler;
        for (std::size_t index = 0; index < entries.size(); ++index)
            strips[index] = ruler.stripOf(spans[index].min[0]);

        const std::span ends(m_ends.data(), m_count);
        std::ranges::fill(ends, 0);
        for (const std::uint16_t strip : std::span(strips).first(entries.size()))
            ++ends[strip];
        std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), static_cast<std::uint32_t>(first));

        Span<Dim>* sortedSpans = sorted.spans.data();
        Entry* sortedEntries = sorted.entries.data();
        inBatches(entries.size(), [&](std::size_t from, auto size) {
            std::array<std::uint32_t, size> places;
            for (std::size_t index = 0; index < size; ++index)
                places[index] = ends[strips[from + index]]++;
            for (std::size_t index = 0; index < size; ++index) {
                sortedSpans[places[index]] = spans[from + index];
                sortedEntries[places[index]] = entries[from + index];
            }
        });
    }

    /// It never falls as `step` rises.
    std::size_t stripOf(int step) const { return m_ruler.stripOf(step); }

    /// No sorted entry from this place on starts at or before `step`.
    std::size_t endOfStartsBy(int step) const { return m_ends[stripOf(step)]; }

private:
    static constexpr std::size_t entriesEach = 3;
    static constexpr std::size_t mostStrips = 384;

    struct Ruler {
        int firstStep;
        int lastStep;
        std::uint32_t scale; ///< Strips to a step, with 16 bits of fraction.

        std::uint16_t stripOf(int step) const
        {
            return static_cast<std::uint16_t>((std::clamp(step, firstStep, lastStep) - firstStep) * scale >>
                                              16);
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

    std::size_t m_count;
    Ruler m_ruler;
    std::array<std::uint32_t, mostStrips> m_ends;
};

} // namespace gridtune::detail
