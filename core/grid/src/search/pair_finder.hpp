#pragma once

#include "core/grid/src/tree/tree.hpp"
#include "matches.hpp"
#include "still_pairs.hpp"
#include "strips.hpp"

namespace gridtune::detail {

/// One search for the overlapping pairs that have an awake object.
///
/// A leaf is cut into blocks of columns, and each awake entry is a row against the columns before it.
template <int Dim, class Scalar, class Kernel>
class PairFinder {
public:
    struct PairInput {
        Tree<Dim>& tree;               ///< Only the order within its leaves changes.
        const Box<Dim, Scalar>* boxes; ///< By id.
        const LayerMatrix& layers;
        const StillPairs& still;
    };

    PairFinder(const PairInput& input, Gathered<Dim>& scratch, Output<Pair>& pairs)
        : m_input(input),
          m_gathered(scratch),
          m_layered(!input.tree.allCollide(input.layers)),
          m_matches(pairs)
    {
        m_matches.setSides({&m_gathered, input.boxes}, {&m_gathered, input.boxes});
    }

    void run()
    {
        // A merge may make a full leaf in any frame, and that must not allocate. Smaller leaves are gathered
        // several at a time, though few enough to stay in the fastest cache.
        const std::size_t objects = m_input.tree.objectCount();
        const std::size_t fullLeaf = std::min<std::size_t>(m_input.tree.rules().cellLimit, objects);
        m_gathered.makeRoomFor(std::max(fullLeaf, std::min<std::size_t>(objects / 8, 512)));
        m_input.tree.walk([&](NodeIndex node, const Place<Dim>& place) {
            if (const std::span<Entry> leaf = m_input.tree.entriesToOrder(node); leaf.size() > 1)
                searchLeaf(leaf, place);
            return !m_matches.hasOverflowed();
        });
        m_matches.finish();
    }

private:
    void searchLeaf(std::span<Entry> entries, const Place<Dim>& place)
    {
        const std::size_t still = putStillFirst(entries);
        if (still == 0 && Strips<Dim>::suit(entries.size()))
            searchInStrips(entries, place);
        else if (still < entries.size())
            searchWhole(entries, still);
    }

    /// Moves the still entries to the front, and counts them. Most are there from the last frame.
    std::size_t putStillFirst(std::span<Entry> leaf) const
    {
        if (m_input.still.isAllAwake())
            return 0;
        const auto isStill = [&](Entry entry) { return !m_input.still.isAwake(entry.id()); };
        return std::partition(leaf.begin(), leaf.end(), isStill) - leaf.begin();
    }

    void searchWhole(std::span<const Entry> entries, std::size_t still)
    {
        const Range leaf = roomFor(entries.size());
        m_gathered.take(entries, m_input.tree.spans().data(), leaf.first);
        for (std::size_t first = leaf.first; first + 1 < leaf.end(); first += blockSize)
            searchBlock(leaf.from(first, blockSize),
                        leaf.from(std::max(first + 1, leaf.first + still), leaf.size),
                        PairFilter::Columns::Earlier);
    }

    void searchInStrips(std::span<const Entry> entries, const Place<Dim>& place)
    {
        const Range leaf = roomFor(entries.size());
        Strips<Dim> strips(place, leaf.size);
        Kernel::run([&] { strips.sort(entries, m_input.tree.spans().data(), m_gathered, leaf.first); });
        for (std::size_t first = leaf.first; first + 1 < leaf.end(); first += blockSize) {
            const Range block = leaf.from(first, blockSize);
            const std::size_t end =
                block.end() == leaf.end()
                    ? leaf.end()
                    : strips.endOfStartsBy(Kernel::lastEndOf(m_gathered.spansFrom(first)));
            searchBlock(block, {first + 1, end - first - 1}, PairFilter::Columns::Behind);
        }
    }

    /// Sets places aside among the gathered entries.
    Range roomFor(std::size_t size)
    {
        if (!m_gathered.hasRoomFor(m_gatheredCount + size)) {
            m_matches.flush();
            m_gatheredCount = 0;
            m_gathered.makeRoomFor(size);
        }
        return {std::exchange(m_gatheredCount, m_gatheredCount + size), size};
    }

    void searchBlock(Range block, Range rows, PairFilter::Columns columns)
    {
        const PairFilter filter = m_gathered.filterFor(Kernel(), block, ~Mask{0}, columns);
        if (!m_layered) {
            m_matches.compare(filter, rows);
            return;
        }
        const std::array<Mask, maxLayers> colliding = collidingColumns(block);
        if (colliding == std::array<Mask, maxLayers>{})
            return;
        m_matches.compare(filter, rows, [&](Range part, Mask* masks) {
            for (const Entry row : std::span(m_gathered.entries).subspan(part.first, part.size))
                *masks++ &= colliding[layerOf(row)];
        });
    }

    Layer layerOf(Entry entry) const { return m_input.tree.slots()[entry.id()].layer; }

    /// For each layer in use, the columns that collide with it.
    std::array<Mask, maxLayers> collidingColumns(Range block) const
    {
        std::array<Mask, maxLayers> inLayer{};
        std::uint32_t present = 0;
        for (std::size_t column = 0; column < block.size; ++column) {
            const Layer layer = layerOf(m_gathered.entries[block.first + column]);
            inLayer[layer] |= Mask{1} << column;
            present |= 1U << layer;
        }
        std::array<Mask, maxLayers> colliding{};
        for (; present != 0; present &= present - 1) {
            const Layer layer = std::countr_zero(present);
            for (std::uint32_t rest = m_input.layers.maskOf(layer) & m_input.tree.layersSeen(); rest != 0;
                 rest &= rest - 1)
                colliding[std::countr_zero(rest)] |= inLayer[layer];
        }
        return colliding;
    }

    PairInput m_input;
    Gathered<Dim>& m_gathered;
    std::size_t m_gatheredCount = 0;
    bool m_layered;
    Matches<Dim, Scalar, Kernel, Pair> m_matches;
};

} // namespace gridtune::detail
