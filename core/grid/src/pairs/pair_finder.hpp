#pragma once

#include "core/grid/src/leaves/crowd_search.hpp"
#include "core/grid/src/tree/tree.hpp"
#include "still_pairs.hpp"

namespace gridtune::detail {

/// One search for the overlapping pairs that have an awake object.
///
/// Passive entries, no two of which make a pair, go to the front of a leaf. It is then cut into blocks of
/// columns, and each other entry is a row against the columns before it. A crowded leaf is left to a
/// `CrowdSearch`.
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
          m_layers(input.tree, input.layers),
          m_matches(pairs),
          m_blocks(scratch, m_matches, m_layers.matter() ? &m_layers : nullptr)
    {
        m_matches.setSides({&scratch, input.boxes}, {&scratch, input.boxes});
    }

    void run()
    {
        // A merge may make a full leaf in any frame, and that must not allocate. Smaller leaves are gathered
        // several at a time, though few enough to stay in the fastest cache.
        const std::size_t objects = m_input.tree.objectCount();
        const std::size_t fullLeaf =
            std::min({std::size_t{m_input.tree.rules().cellLimit}, objects, 2 * mostForStrips});
        m_blocks.gathered().makeRoomFor(std::max(fullLeaf, std::min<std::size_t>(objects / 8, 512)),
                                        objects + objects / 16);
        m_input.tree.walk([&](NodeIndex node, const Place<Dim>&) {
            if (const std::span<Entry> leaf = m_input.tree.entriesToOrder(node); leaf.size() > 1)
                searchLeaf({leaf, m_input.tree.spans().data(), m_input.boxes});
            return !m_matches.hasOverflowed();
        });
        m_matches.finish();
    }

private:
    using Group = detail::Group<Dim, Scalar>;

    void searchLeaf(const Group& leaf)
    {
        const std::size_t passive = putPassiveFirst(leaf.entries);
        const Group active = leaf.from(passive);
        if (active.size() == 0)
            return;
        if (active.size() < leastForStrips && leaf.size() <= mostForStrips && searchWhole(leaf, passive))
            return;
        prefetchAll<Entry>(leaf.entries);
        searchByLayer({active, leaf.before(passive)});
        const std::size_t walls = putWallsFirst(active.entries);
        searchByLayer({active.from(walls), active.before(walls)});
        searchByLayer({active.from(walls), active.from(walls)});
    }

    /// Those that come in from an earlier leaf along one axis, if they are many. Their pairs with each other
    /// are that leaf's. It counts them.
    static std::size_t putWallsFirst(std::span<Entry> entries)
    {
        const Sample<Entry> sample = sampleOf(entries);
        for (int axis = 0; axis < Dim; ++axis) {
            const auto comesIn = [=](Entry entry) { return (entry.starts() >> axis & 1U) == 0; };
            if (3 * std::ranges::count_if(sample, comesIn) >= std::ssize(sample))
                return putFirst(entries, comesIn);
        }
        return 0;
    }

    /// False, with nothing found, if the spans turn out to be too coarse.
    bool searchWhole(const Group& leaf, std::size_t passive)
    {
        const Range places = m_blocks.roomFor(leaf.size());
        m_blocks.gathered().take(leaf.entries, leaf.spans, places.first);
        const Span<Dim>* spans = &m_blocks.gathered().spans[places.first];
        if (leaf.size() >= leastForZoom &&
            areTooCoarse(glanceAt(spans + passive, leaf.size() - passive), glanceAt(spans, leaf.size())))
            return false;
        m_blocks.expectRows(leaf.from(passive).entries);
        m_blocks.compareWithin(places, passive);
        return true;
    }

    /// The still entries, or else those in a layer that does not collide with itself. It counts them. Most
    /// are in place from the last frame.
    std::size_t putPassiveFirst(std::span<Entry> leaf) const
    {
        const auto countFirst = [&](const auto& isPassive) -> std::size_t {
            return std::partition(leaf.begin(), leaf.end(), isPassive) - leaf.begin();
        };
        if (!m_input.still.isAllAwake()) {
            if (const std::size_t still =
                    countFirst([&](Entry entry) { return !m_input.still.isAwake(entry.id()); }))
                return still;
        }
        if (!m_layers.matter())
            return 0;
        const Layer layer = m_layers.layerOf(leaf[leaf.size() / 2]);
        if (m_input.layers.collides(layer, layer))
            return 0;
        return countFirst([&](Entry entry) { return m_layers.layerOf(entry) == layer; });
    }

    /// Takes a large layer of columns apart from the rest, so that it meets only the rows that it collides
    /// with.
    void searchByLayer(Join<Dim, Scalar> join)
    {
        const bool isWithinGroup = join.isWithinGroup();
        while (const std::optional<Layer> layer = layerToTakeApart(join)) {
            const std::size_t size = putFirst(join.columns.entries,
                                              [&](Entry entry) { return m_layers.layerOf(entry) == *layer; });
            const Group taken = join.columns.before(size);
            join.columns = join.columns.from(size);
            if (isWithinGroup) {
                join.rows = join.columns;
                if (m_input.layers.collides(*layer, *layer))
                    searchCrowd({taken, taken});
            }
            const std::size_t colliding = putFirst(join.rows.entries, [&](Entry entry) {
                return m_input.layers.collides(*layer, m_layers.layerOf(entry));
            });
            searchCrowd({join.rows.before(colliding), taken});
        }
        searchCrowd(join);
    }

    /// One that has enough of the sample's pairs that do not collide. Masks deal with the others.
    std::optional<Layer> layerToTakeApart(const Join<Dim, Scalar>& join) const
    {
        if (!m_layers.matter() || join.smallerSize() < leastForStrips)
            return std::nullopt;
        const Sample<Slot> rows = sampleOf(join.rows.entries, m_input.tree.slotsById().data());
        std::array<std::size_t, maxLayers> wasted{};
        for (const Slot column : sampleOf(join.columns.entries, m_input.tree.slotsById().data())) {
            wasted[column.layer] += std::ranges::count_if(
                rows, [&](Slot row) { return !m_input.layers.collides(column.layer, row.layer); });
            if (wasted[column.layer] >= sampleSize * sampleSize / 6)
                return column.layer;
        }
        return std::nullopt;
    }

    void searchCrowd(const Join<Dim, Scalar>& join)
    {
        CrowdSearch<Dim, Scalar, Kernel, Pair>(m_blocks).run(join);
    }

    PairInput m_input;
    LayerMasks<Dim> m_layers;
    Matches<Dim, Scalar, Kernel, Pair> m_matches;
    BlockSearch<Dim, Scalar, Kernel, Pair> m_blocks;
};

} // namespace gridtune::detail
