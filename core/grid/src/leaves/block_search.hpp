#pragma once

#include "layer_masks.hpp"
#include "matches.hpp"

namespace gridtune::detail {

/// Compares rows with blocks of columns, where both are places among the same gathered entries.
template <int Dim, class Scalar, class Kernel, class Match>
class BlockSearch {
public:
    /// Both sides of `matches` must be `gathered`. With no `layers`, every row collides with every column.
    BlockSearch(Gathered<Dim>& gathered, Matches<Dim, Scalar, Kernel, Match>& matches,
                LayerMasks<Dim>* layers)
        : m_gathered(gathered), m_matches(matches), m_layers(layers)
    {
    }

    Gathered<Dim>& gathered() { return m_gathered; }
    bool hasOverflowed() const { return m_matches.hasOverflowed(); }

    /// Sets places aside among the gathered entries. Earlier places may be given again.
    Range roomFor(std::size_t size)
    {
        if (!m_gathered.hasRoomFor(m_used + size)) {
            m_matches.flush();
            m_used = 0;
            m_gathered.makeRoomFor(size);
        }
        return {std::exchange(m_used, m_used + size), size};
    }

    /// Every row that `compare` is given until the next call must be one of these.
    void expectRows(std::span<const Entry> rows)
    {
        if (m_layers != nullptr)
            m_layers->setRows(rows);
    }

    /// Every pair of the entries, but for those among the first `passive`.
    void compareWithin(Range entries, std::size_t passive)
    {
        for (std::size_t first = entries.first; first + 1 < entries.end(); first += blockSize)
            compare(entries.from(first, blockSize),
                    entries.from(std::max(first + 1, entries.first + passive), entries.size),
                    PairFilter::Columns::Earlier);
    }

    void compare(Range block, Range rows, PairFilter::Columns columns)
    {
        using Colliding = LayerMasks<Dim>::Colliding;
        const Colliding colliding = m_layers == nullptr || m_layers->rowsHitAll()
                                        ? Colliding::All
                                        : Kernel::run([&] { return m_layers->setColumns(entriesIn(block)); });
        if (colliding == Colliding::None)
            return;
        m_matches.compare(m_gathered.filterFor(Kernel(), block, ~Mask{0}, columns), rows,
                          [&](Range part, Mask* masks) {
                              if (colliding == Colliding::Some)
                                  m_layers->narrow(entriesIn(part), masks);
                          });
    }

private:
    std::span<const Entry> entriesIn(Range places) const
    {
        return std::span(m_gathered.entries).subspan(places.first, places.size);
    }

    Gathered<Dim>& m_gathered;
    Matches<Dim, Scalar, Kernel, Match>& m_matches;
    LayerMasks<Dim>* m_layers;
    std::size_t m_used = 0;
};

} // namespace gridtune::detail
