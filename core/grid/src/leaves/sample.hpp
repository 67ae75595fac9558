#pragma once

// How a leaf is searched is chosen from a few of its entries. A wrong guess costs only time.

#include "core/grid/src/tree/entry.hpp"
#include "core/grid/src/tree/lattice.hpp"

#include <span>

namespace gridtune::detail {

inline constexpr std::size_t sampleSize = 16;

template <class Item>
using Sample = std::array<Item, sampleSize>;

/// Entries from all over a list, which must not be empty.
inline Sample<Entry> sampleOf(std::span<const Entry> entries)
{
    Sample<Entry> sample;
    for (std::size_t turn = 0; turn < sampleSize; ++turn)
        sample[turn] = entries[sampledPlace(turn, entries.size())];
    return sample;
}

/// The items of those entries.
template <class Item>
Sample<Item> sampleOf(std::span<const Entry> entries, const Item* itemOfId)
{
    Sample<Item> items;
    std::ranges::transform(sampleOf(entries), items.begin(),
                           [=](Entry entry) { return itemOfId[entry.id()]; });
    return items;
}

/// The boxes of fewer entries are sooner compared than zoomed.
inline constexpr std::size_t leastForZoom = 12;

/// A smaller sample, cheap enough for every leaf.
template <int Dim>
std::array<Span<Dim>, 4> glanceAt(const Span<Dim>* spans, std::size_t count)
{
    return {spans[0], spans[count / 3], spans[count / 2], spans[count - 1]};
}

/// Whether half of the spans are so few steps thick that to meet says little about their boxes.
template <int Dim, std::size_t Size>
bool areThin(const std::array<Span<Dim>, Size>& spans)
{
    constexpr int leastSteps = 4;
    std::size_t thin = 0;
    for (const Span<Dim>& span : spans) {
        int shortfalls = 0;
        for (int axis = 0; axis < Dim; ++axis)
            shortfalls |= span.max[axis] - span.min[axis] - leastSteps;
        thin += static_cast<std::size_t>(shortfalls < 0);
    }
    return 2 * thin >= Size;
}

/// Whether many rows and columns are likely to meet though their boxes are apart: they are thin, and some in
/// the sample come close. Thin spans that are far apart, such as scattered points, do no harm.
template <int Dim, std::size_t Size>
bool areTooCoarse(const std::array<Span<Dim>, Size>& rows, const std::array<Span<Dim>, Size>& columns)
{
    constexpr int closeSteps = 2 * Size + 16;
    const auto areClose = [](const Span<Dim>& a, const Span<Dim>& b) {
        int gaps = 0;
        for (int axis = 0; axis < Dim; ++axis)
            gaps |= (a.max[axis] + closeSteps - b.min[axis]) | (b.max[axis] + closeSteps - a.min[axis]);
        return gaps >= 0;
    };
    if (!areThin(rows) || !areThin(columns))
        return false;
    for (std::size_t row = 1; row < Size; ++row) {
        for (std::size_t column = 0; column < row; ++column) {
            if (areClose(rows[row], columns[column]))
                return true;
        }
    }
    return false;
}

/// How the spans of a sample lie along each axis, in steps.
template <int Dim>
struct Spread {
    std::array<int, Dim> firstStart{};
    std::array<int, Dim> lastStart{};
    std::array<int, Dim> totalLength{};

    static Spread of(const Sample<Span<Dim>>& sample)
    {
        Spread spread;
        auto& [firstStart, lastStart, totalLength] = spread;
        firstStart.fill(latticeSteps);
        for (const Span<Dim>& span : sample) {
            for (int axis = 0; axis < Dim; ++axis) {
                firstStart[axis] = std::min<int>(firstStart[axis], span.min[axis]);
                lastStart[axis] = std::max<int>(lastStart[axis], span.min[axis]);
                totalLength[axis] += span.max[axis] - span.min[axis] + 1;
            }
        }
        return spread;
    }

    /// How many of the spans a step lies in, times 256.
    int densityAlong(int axis) const
    {
        return totalLength[axis] * 256 / (lastStart[axis] - firstStart[axis] + 1);
    }
};

} // namespace gridtune::detail
