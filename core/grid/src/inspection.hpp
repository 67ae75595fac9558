#pragma once

// What a tree can say about itself. Nothing here is needed to find a pair.

#include "queries.hpp"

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
        const Layer layer = tree.slots()[entry.id()].layer;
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
    Counts counts{.objects = tree.objectCount(), .cells = tree.cellCount(), .entries = tree.entryCount()};
    std::vector<bool> tooLarge(tree.slots().size());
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

/// For each node, how many of its entries are in `layers`.
template <int Dim>
std::vector<std::uint32_t> entriesInLayers(const Tree<Dim>& tree, std::uint32_t layers)
{
    std::vector<std::uint32_t> counts(tree.poolSize());
    for (NodeIndex node = 0; node < counts.size(); ++node) {
        for (const Entry entry : tree.entries(node))
            counts[node] += static_cast<unsigned>(isInLayers(tree, entry.id(), layers));
    }
    return counts;
}

/// Compares a tree with what its objects' spans imply.
template <int Dim>
class TreeCheck {
public:
    explicit TreeCheck(const Tree<Dim>& tree) : m_tree(tree) {}

    bool passes()
    {
        std::vector<Id> all;
        for (Id id = 0; id < m_tree.slots().size(); ++id) {
            if (m_tree.contains(id))
                all.push_back(id);
        }
        return checkCell(rootNode, {}, all) && m_cells == m_tree.cellCount() &&
               m_entries == m_tree.entryCount();
    }

private:
    const Span<Dim>& spanOf(Id id) const { return m_tree.spans()[id]; }

    bool touches(Id id, const Place<Dim>& place) const
    {
        const int shift = largestDepth - place.depth;
        for (int axis = 0; axis < Dim; ++axis) {
            if (spanOf(id).min[axis] >> shift > place.index[axis] ||
                spanOf(id).max[axis] >> shift < place.index[axis])
                return false;
        }
        return true;
    }

    bool checkCell(NodeIndex index, const Place<Dim>& place, std::vector<Id> ids)
    {
        ++m_cells;
        std::erase_if(ids, [&](Id id) { return !touches(id, place); });
        const Node& node = m_tree.node(index);
        if (node.count !=
            std::count_if(ids.begin(), ids.end(), [&](Id id) { return spanOf(id).countsAt(place.depth); }))
            return false;
        if (m_tree.isSettled() && node.isLeaf() == m_tree.rules().splits(node, place.depth))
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
            return entry == Entry(id, place.startsOf(spanOf(id))) && m_tree.slots()[id].depth >= place.depth;
        });
    }

    const Tree<Dim>& m_tree;
    std::size_t m_cells = 0;
    std::size_t m_entries = 0;
};

} // namespace gridtune::detail
