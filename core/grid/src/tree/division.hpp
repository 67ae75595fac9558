#pragma once

#include "entry.hpp"
#include "lattice.hpp"

#include <algorithm>
#include <span>

namespace gridtune::detail {

/// A run of a cell's entries, shared out among its children.
template <int Dim>
class Division {
public:
    static constexpr std::size_t mostEntries = 256;

    Division(std::span<const Entry> entries, const Span<Dim>* spanOfId, const Place<Dim>& parent)
        : m_spanOfId(spanOfId), m_last(parent.child(childCount - 1))
    {
        halve<0>(entries, 0);
    }

    std::span<const Entry> entriesOf(unsigned child) const
    {
        return {m_entries[child].data(), m_sizes[child]};
    }

    /// How many of those count toward the child's own split.
    std::uint32_t countOf(unsigned child) const
    {
        const auto counts = [&](Entry entry) { return m_spanOfId[entry.id()].countsAt(m_last.depth); };
        const bool areAllSmall = m_lengthBits < latticeSteps >> m_last.depth;
        return static_cast<std::uint32_t>(areAllSmall ? m_sizes[child]
                                                      : std::ranges::count_if(entriesOf(child), counts));
    }

private:
    static constexpr unsigned childCount = Place<Dim>::childCount;

    /// Shares the entries between `child` and its neighbour along `Axis`, and then along the later axes. Each
    /// is written to both halves, and stays only in those that it touches, so that it needs no branch.
    template <int Axis>
    void halve(std::span<const Entry> entries, unsigned child)
    {
        if constexpr (Axis < Dim) {
            const unsigned neighbour = child | 1U << Axis;
            const int middle = m_last.firstStep(Axis);
            std::size_t lower = 0;
            std::size_t upper = 0;
            int lengthBits = 0;
            for (const Entry entry : entries) {
                const int min = m_spanOfId[entry.id()].min[Axis];
                const int max = m_spanOfId[entry.id()].max[Axis];
                const auto inLower = static_cast<unsigned>(min < middle);
                m_entries[child][lower] = entry;
                m_entries[neighbour][upper] = entry.withoutStarts(inLower << Axis);
                lower += inLower;
                upper += static_cast<unsigned>(max >= middle);
                lengthBits |= max - min;
            }
            m_sizes[child] = lower;
            m_sizes[neighbour] = upper;
            m_lengthBits |= lengthBits;
            halve<Axis + 1>(entriesOf(child), child);
            halve<Axis + 1>(entriesOf(neighbour), neighbour);
        }
    }

    const Span<Dim>* m_spanOfId;
    Place<Dim> m_last;    ///< The child that is in the upper half along every axis.
    int m_lengthBits = 0; ///< Those that are set in the length of any side.
    std::array<std::array<Entry, mostEntries>, childCount> m_entries;
    std::array<std::size_t, childCount> m_sizes;
};

} // namespace gridtune::detail
