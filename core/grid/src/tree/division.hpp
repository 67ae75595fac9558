#pragma once

#include "entry.hpp"
#include "lattice.hpp"

#include <span>

namespace gridtune::detail {

/// A run of a cell's entries, shared out among its children.
template <int Dim>
class Division {
public:
    static constexpr std::size_t mostEntries = 256;

    Division(std::span<const Entry> entries, const Span<Dim>* spanOfId, const Place<Dim> parent)
    {
        const int shift = largestDepth - parent.depth - 1;
        for (const Entry entry : entries) {
            const Span<Dim>& span = spanOfId[entry.id()];
            unsigned differences = 0;
            unsigned child = 0;
            for (int axis = 0; axis < Dim; ++axis) {
                differences |= span.min[axis] ^ span.max[axis];
                child |= (span.min[axis] >> shift & 1U) << axis;
            }
            // An object that lies within one child starts there, as it did in the parent.
            if (differences >> shift == 0) [[likely]]
                add(child, entry);
            else
                addToSeveral(entry.id(), span, parent);
        }
    }

    std::span<const Entry> entriesOf(unsigned child) const
    {
        return {m_entries[child].data(), m_sizes[child]};
    }

    /// How many of those count toward the child's own split.
    std::uint32_t countOf(unsigned child) const
    {
        return static_cast<std::uint32_t>(m_sizes[child] - m_tooLarge[child]);
    }

private:
    void add(unsigned child, Entry entry) { m_entries[child][m_sizes[child]++] = entry; }

    void addToSeveral(Id id, const Span<Dim>& span, const Place<Dim>& parent)
    {
        const auto tooLarge = static_cast<std::size_t>(!span.countsAt(parent.depth + 1));
        for (unsigned rest = parent.childrenTouching(span); rest != 0; rest &= rest - 1) {
            const unsigned child = std::countr_zero(rest);
            add(child, {id, parent.child(child).startsOf(span)});
            m_tooLarge[child] += tooLarge;
        }
    }

    std::array<std::array<Entry, mostEntries>, Place<Dim>::childCount> m_entries;
    std::array<std::size_t, Place<Dim>::childCount> m_sizes{};
    std::array<std::size_t, Place<Dim>::childCount> m_tooLarge{};
};

} // namespace gridtune::detail
