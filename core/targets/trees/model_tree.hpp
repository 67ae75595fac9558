#pragma once

#include "core/targets/bodies_by_layer.hpp"
#include "core/targets/search_area.hpp"
#include "core/targets/trees/tree_shape.hpp"

#include <bit>
#include <numeric>

namespace gridtune {

/// Where bodies and searches go. Children are given as masks, in which bit n of a child's number picks the
/// upper half along axis n.
template <class Rule>
concept PlacementRule = requires(const Rule& rule, const Rule::Key& key, const Rule::Place& place) {
    { Rule::dimensions } -> std::convertible_to<int>;
    { rule.root() } -> std::same_as<typename Rule::Place>;
    { place.child(0U) } -> std::same_as<typename Rule::Place>;
    /// All that the rule needs to know of a body or a search.
    { rule.keyOf(SearchArea()) } -> std::same_as<typename Rule::Key>;
    /// Those that a cell hands a stored body to when it splits.
    { rule.childrenHolding(key, place) } -> std::same_as<unsigned>;
    /// Those that a search goes on to.
    { rule.childrenVisited(key, place) } -> std::same_as<unsigned>;
    /// Whether it tests the key's own shape against each child, which costs more than a look at the midlines.
    { Rule::testsShape(key) } -> std::same_as<bool>;
    { Rule::canMiss } -> std::convertible_to<bool>;
    /// Whether a body that no child holds stays in the cell, or is dropped.
    { Rule::keepsMisfits } -> std::convertible_to<bool>;
    /// Whether two bodies whose boxes overlap each find the other, if either does. The later one then tests.
    /// If not, a stored body looks only at the cells on its own path, and those below it come to it.
    { Rule::findsBothWays } -> std::convertible_to<bool>;
};

/// The size of a tree, and what putting all of its bodies into it takes.
struct TreeSize {
    double cells = 0;
    double entries = 0;
    double placements = 0;   ///< A cell that has children decides where a body goes.
    double shapeTests = 0;   ///< Those at which its shape is tested against the children.
    double squaredLists = 0; ///< The lengths of the cells' lists, squared and summed.
    double deepEntries = 0;  ///< Each entry once for its own cell, and once for each cell above.
};

/// A tree of one frame's bodies, built from the root down.
template <PlacementRule Rule>
class ModelTree {
public:
    using Place = Rule::Place;
    using Key = Rule::Key;
    static constexpr unsigned childCount = 1U << Rule::dimensions;

    explicit ModelTree(const BodiesByLayer& bodies) : m_rule(bodies), m_stored(bodies.stored())
    {
        std::iota(m_stored.begin(), m_stored.end(), Rank{0});
        m_keys.reserve(bodies.size());
        for (Rank rank = 0; rank < bodies.size(); ++rank)
            m_keys.push_back(m_rule.keyOf(areaOf(bodies.frame().bodies[bodies.body(rank)])));
    }

    const Rule& rule() const { return m_rule; }
    const Key& keyOf(Rank rank) const { return m_keys[rank]; }

    /// Returns false, and leaves the tree unfinished, once `isTooLarge` is true of its size so far.
    bool build(TreeSetting setting, const std::function<bool(const TreeSize&)>& isTooLarge)
    {
        m_setting = setting;
        m_nodes.assign(1, {});
        m_entries.clear();
        m_size = {.cells = 1};
        m_shape = {};
        m_nextCheck = 0;
        return grow(0, m_rule.root(), 0, m_stored, isTooLarge);
    }

    const TreeSize& size() const { return m_size; }
    const TreeShape& shape() const { return m_shape; }

    std::vector<Region> regions() const
    {
        std::vector<Region> regions;
        regions.reserve(m_nodes.size());
        list(0, {}, regions);
        return regions;
    }

    /// Calls `visit(ranks, depth)` with the sorted bodies of each cell that a search visits.
    template <class Visit>
    void search(const Key& key, const Visit& visit) const
    {
        search(key, visit, 0, m_rule.root(), 0);
    }

    /// For a rule that keeps each body in one cell. Calls `visit(ranks, isHome)` for the cells down to the
    /// one that stores the body, and then, if asked to, `visitBelow(ranks, depth)` for all under that.
    template <class Visit, class VisitBelow>
    void followPath(const Key& key, const Visit& visit, bool goesBelow, const VisitBelow& visitBelow) const
    {
        std::size_t index = 0;
        int depth = 0;
        for (Place place = m_rule.root();; ++depth) {
            const Node& node = m_nodes[index];
            const unsigned children = node.firstChild == 0 ? 0 : m_rule.childrenHolding(key, place);
            visit(ranksOf(node), children == 0);
            if (children == 0) {
                if (goesBelow)
                    searchChildren(key, visitBelow, node, place, depth);
                return;
            }
            const unsigned child = std::countr_zero(children);
            index = node.firstChild + child;
            place = place.child(child);
        }
    }

    /// Whether a search visits a cell that stores the body.
    bool finds(const Key& key, Rank stored) const { return finds(key, m_keys[stored], 0, m_rule.root()); }

private:
    struct Node {
        std::uint32_t firstChild = 0; ///< 0 for a leaf.
        std::uint32_t firstEntry = 0;
        std::uint32_t size = 0;
        std::uint32_t count = 0;
    };
    using Lists = std::array<std::vector<Rank>, childCount>;

    std::span<const Rank> ranksOf(const Node& node) const
    {
        return std::span(m_entries).subspan(node.firstEntry, node.size);
    }

    bool grow(std::size_t index, const Place& place, int depth, std::span<const Rank> ranks,
              const std::function<bool(const TreeSize&)>& isTooLarge)
    {
        const auto count = static_cast<std::uint32_t>(ranks.size());
        const auto firstEntry = static_cast<std::uint32_t>(m_entries.size());
        const bool splits = m_setting.splits(count, depth);
        if (splits)
            handDown(ranks, place, m_lists[depth]);
        else
            m_entries.insert(m_entries.end(), ranks.begin(), ranks.end());
        const auto family = static_cast<std::uint32_t>(splits ? m_nodes.size() : 0);
        m_nodes[index] = {family, firstEntry, static_cast<std::uint32_t>(m_entries.size()) - firstEntry,
                          count};
        measure(m_nodes[index], depth);
        if (!splits)
            return true;

        m_nodes.resize(family + childCount);
        if (const double steps = m_size.cells + m_size.entries + m_size.placements; steps > m_nextCheck) {
            constexpr double stepsBetweenChecks = 1024;
            m_nextCheck = steps + stepsBetweenChecks;
            if (isTooLarge(m_size))
                return false;
        }
        for (unsigned child = 0; child < childCount; ++child) {
            if (!grow(family + child, place.child(child), depth + 1, m_lists[depth][child], isTooLarge))
                return false;
        }
        return true;
    }

    void measure(const Node& node, int depth)
    {
        const double entries = node.size;
        m_shape.addCell(depth, node.count, node.firstChild == 0);
        m_size.cells += node.firstChild == 0 ? 0 : childCount;
        m_size.entries += entries;
        m_size.placements += node.firstChild == 0 ? 0 : node.count;
        m_size.squaredLists += entries * entries;
        m_size.deepEntries += entries * (depth + 1);
    }

    void handDown(std::span<const Rank> ranks, const Place& place, Lists& lists)
    {
        for (std::vector<Rank>& list : lists)
            list.clear();
        std::size_t shapeTests = 0;
        for (const Rank rank : ranks) {
            const unsigned children = m_rule.childrenHolding(m_keys[rank], place);
            shapeTests += static_cast<std::size_t>(Rule::testsShape(m_keys[rank]));
            if (children == 0 && Rule::keepsMisfits)
                m_entries.push_back(rank);
            for (unsigned rest = children; rest != 0; rest &= rest - 1)
                lists[std::countr_zero(rest)].push_back(rank);
        }
        m_size.shapeTests += static_cast<double>(shapeTests);
    }

    void list(std::size_t index, const Region& cell, std::vector<Region>& regions) const
    {
        const Node& node = m_nodes[index];
        regions.push_back({cell.index, cell.depth, node.firstChild == 0, node.size, node.count});
        for (unsigned child = 0; child < childCount && node.firstChild != 0; ++child) {
            Region inner{.depth = static_cast<std::uint8_t>(cell.depth + 1)};
            for (int axis = 0; axis < Rule::dimensions; ++axis)
                inner.index[axis] = 2 * cell.index[axis] + (child >> axis & 1U);
            list(node.firstChild + child, inner, regions);
        }
    }

    template <class Visit>
    void search(const Key& key, const Visit& visit, std::size_t index, const Place& place, int depth) const
    {
        visit(ranksOf(m_nodes[index]), depth);
        searchChildren(key, visit, m_nodes[index], place, depth);
    }

    template <class Visit>
    void searchChildren(const Key& key, const Visit& visit, const Node& node, const Place& place,
                        int depth) const
    {
        const unsigned children = node.firstChild == 0 ? 0 : m_rule.childrenVisited(key, place);
        for (unsigned rest = children; rest != 0; rest &= rest - 1) {
            const unsigned child = std::countr_zero(rest);
            search(key, visit, node.firstChild + child, place.child(child), depth + 1);
        }
    }

    bool finds(const Key& key, const Key& stored, std::size_t index, const Place& place) const
    {
        const std::uint32_t family = m_nodes[index].firstChild;
        if (family == 0)
            return true;
        const unsigned holding = m_rule.childrenHolding(stored, place);
        for (unsigned rest = holding & m_rule.childrenVisited(key, place); rest != 0; rest &= rest - 1) {
            const unsigned child = std::countr_zero(rest);
            if (finds(key, stored, family + child, place.child(child)))
                return true;
        }
        return holding == 0 && Rule::keepsMisfits;
    }

    Rule m_rule;
    std::vector<Rank> m_stored;
    std::vector<Key> m_keys; ///< By rank.
    TreeSetting m_setting;
    std::vector<Node> m_nodes;
    std::vector<Rank> m_entries;
    TreeSize m_size;
    TreeShape m_shape;
    double m_nextCheck = 0;
    std::array<Lists, largestDepth> m_lists; ///< Scratch, by depth.
};

} // namespace gridtune
