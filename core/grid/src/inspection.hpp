#pragma once

// What a tree can say about itself. Nothing here is needed to find a pair.

#include "core/grid/src/queries/candidates.hpp"

#include <gridtune/grid.hpp>

namespace gridtune::detail {

template <int Dim>
std::uint64_t testsInLeaf(const Tree<Dim>& tree, NodeIndex node, const LayerMatrix& layers)
{
    if (const std::uint64_t size = tree.entries(node).size(); tree.allCollide(layers))
        return size * (size - 1) / 2;
    std::array<std::uint32_t, maxLayers> seen{};
    std::uint32_t present = 0;
    std::uint64_t tests = 0;
    for (const Entry entry : tree.entries(node)) {
        const Layer layer = tree.slotsById()[entry.id()].layer;
        for (std::uint32_t rest = present & layers.maskOf(layer); rest != 0; rest &= rest - 1)
            tests += seen[std::countr_zero(rest)];
        present |= 1U << layer;
        ++seen[layer];
    }
    return tests;
}

template <int Dim>
Counts countsOf(const Tree<Dim>& tree, const LayerMatrix& layers)
{
    Counts counts{.objects = tree.objectCount(),
                  .cells = tree.cellCount(),
                  .entries = tree.entryCount(),
                  .status = tree.shapeStatus()};
    std::vector<bool> tooLarge(tree.slotsById().size());
    tree.walk([&](NodeIndex node, const Place<Dim>& place) {
        if (!tree.node(node).isLeaf())
            return true;
        ++counts.leaves;
        counts.depth = std::max(counts.depth, place.depth);
        counts.tests += testsInLeaf(tree, node, layers);
        if (tree.node(node).count == tree.entries(node).size())
            return false;
        for (const Entry entry : tree.entries(node)) {
            if (!tree.spans()[entry.id()].countsAt(place.depth))
                tooLarge[entry.id()] = true;
        }
        return false;
    });
    counts.tooLarge = std::count(tooLarge.begin(), tooLarge.end(), true);
    return counts;
}

/// Sums the entries of some layers over the leaves that queries visit. It reads each leaf at most once.
template <int Dim>
class TestCounter {
public:
    TestCounter(const Tree<Dim>& tree, std::uint32_t layers)
        : m_tree(tree), m_layers(layers), m_known((tree.layersSeen() & ~layers) == 0 ? 0 : tree.poolSize())
    {
    }

    void add(NodeIndex leaf) { m_total += m_known.empty() ? m_tree.entries(leaf).size() : wantedIn(leaf); }
    std::uint64_t total() const { return m_total; }

private:
    std::size_t wantedIn(NodeIndex leaf)
    {
        if (!m_known[leaf]) {
            m_known[leaf] = static_cast<std::uint32_t>(std::ranges::count_if(
                m_tree.entries(leaf), [&](Entry entry) { return isInLayers(m_tree, entry.id(), m_layers); }));
        }
        return *m_known[leaf];
    }

    const Tree<Dim>& m_tree;
    std::uint32_t m_layers;
    std::vector<std::optional<std::uint32_t>> m_known; ///< By node. Empty if every object is wanted.
    std::uint64_t m_total = 0;
};

/// Empty if no cell can have that depth and index.
template <int Dim>
std::optional<Place<Dim>> placeOf(const Cell<Dim>& cell)
{
    if (cell.depth < 0 || cell.depth > largestDepth)
        return std::nullopt;
    Place<Dim> place{cell.depth};
    for (int axis = 0; axis < Dim; ++axis) {
        if (cell.index[axis] < 0 || cell.index[axis] >= 1 << cell.depth)
            return std::nullopt;
        place.index[axis] = cell.index[axis];
    }
    return place;
}

/// Compares a tree with what its objects' spans imply.
template <int Dim>
class TreeCheck {
public:
    explicit TreeCheck(const Tree<Dim>& tree) : m_tree(tree) {}

    bool passes()
    {
        std::vector<Id> all;
        for (Id id = 0; id < m_tree.slotsById().size(); ++id) {
            if (m_tree.contains(id))
                all.push_back(id);
        }
        return checkCell(rootNode, {}, all) && m_cells == m_tree.cellCount() &&
               m_entries == m_tree.entryCount();
    }

private:
    const Span<Dim>& spanOf(Id id) const { return m_tree.spans()[id]; }

    bool checkCell(NodeIndex index, const Place<Dim>& place, std::vector<Id> ids)
    {
        ++m_cells;
        std::erase_if(ids, [&](Id id) { return !place.touches(spanOf(id)); });
        const Node& node = m_tree.node(index);
        if (node.count !=
            std::count_if(ids.begin(), ids.end(), [&](Id id) { return spanOf(id).countsAt(place.depth); }))
            return false;
        if (m_tree.shapeStatus() == Status::Ok &&
            node.isLeaf() == m_tree.rules().splits(node.count, place.depth))
            return false;
        if (node.isLeaf())
            return checkLeaf(m_tree.entries(index), place, ids);
        for (unsigned child = 0; child < Place<Dim>::childCount; ++child) {
            if (!checkCell(node.firstChild + child, place.child(child), ids))
                return false;
        }
        return m_tree.entries(index).empty();
    }

    bool checkLeaf(std::span<const Entry> leaf, const Place<Dim>& place, const std::vector<Id>& ids)
    {
        std::vector<Entry> entries(leaf.begin(), leaf.end());
        m_entries += entries.size();
        std::sort(entries.begin(), entries.end(), [](Entry a, Entry b) { return a.id() < b.id(); });
        return std::equal(entries.begin(), entries.end(), ids.begin(), ids.end(), [&](Entry entry, Id id) {
            return entry == Entry(id, place.startsOf(spanOf(id))) &&
                   m_tree.slotsById()[id].depth >= place.depth;
        });
    }

    const Tree<Dim>& m_tree;
    std::size_t m_cells = 0;
    std::size_t m_entries = 0;
};

} // namespace gridtune::detail
