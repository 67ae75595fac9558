#pragma once

#include "core/base/limits.hpp"
#include "core/targets/frame_limits.hpp"
#include "core/targets/roster.hpp"
#include "core/targets/target.hpp"

#include <bit>
#include <numeric>
#include <utility>

namespace gridtune {

/// Where objects go. Children are given as masks, in which bit n of a child's number picks the
/// upper half along axis n.
template <class Rule>
concept PlacementRule = requires(const Rule& rule, Rank rank, const Rule::Place& place) {
    { Rule::dimensions } -> std::convertible_to<int>;
    { rule.root() } -> std::same_as<typename Rule::Place>;
    { place.child(0U) } -> std::same_as<typename Rule::Place>;
    /// Those that a cell hands a stored object to when it splits.
    { rule.childrenHolding(rank, place) } -> std::same_as<unsigned>;
    /// Those that an object goes on to when it looks for partners.
    { rule.childrenAsked(rank, place) } -> std::same_as<unsigned>;
    /// Whether an object that no child holds stays in the cell, or is lost.
    { Rule::keepsMisfits } -> std::convertible_to<bool>;
    /// Whether two objects whose boxes overlap each find the other, if either does. The later one then tests.
    { Rule::asksBothWays } -> std::convertible_to<bool>;
};

/// A tree built afresh from the root down, as most games build theirs in every frame.
template <PlacementRule Rule>
class ModelTree {
public:
    using Place = Rule::Place;
    static constexpr unsigned childCount = 1U << Rule::dimensions;

    /// Stores the ranks below `stored`. Fails as soon as the tree is over a limit.
    Result<> build(const Rule& rule, Rank stored, Setting setting)
    {
        m_rule = &rule;
        m_setting = setting;
        m_nodes.assign(1, {});
        m_entries.clear();
        m_work = {.objects = static_cast<double>(stored)};
        m_levels = {};
        std::vector<Rank> all(stored);
        std::iota(all.begin(), all.end(), Rank{0});
        grow(0, rule.root(), 0, all);
        m_work.cells = static_cast<double>(m_nodes.size());
        m_work.entries = static_cast<double>(m_entries.size());
        return checkLimits(m_work);
    }

    /// Of building it.
    const Work& work() const { return m_work; }

    /// For each depth, the counts that decide its shape.
    struct Level {
        std::uint32_t leastSplit = ~std::uint32_t{0};
        std::uint32_t mostUnsplit = 0;
    };
    using Levels = std::array<Level, largestDepth + 1>;
    const Levels& levels() const { return m_levels; }

    /// Whether `setting` gives the very tree that had these levels.
    static bool rebuilds(const Levels& levels, Setting setting)
    {
        for (int depth = 0; depth <= largestDepth; ++depth) {
            const auto& [leastSplit, mostUnsplit] = levels[depth];
            if (splits(setting, mostUnsplit, depth) ||
                (leastSplit != Level().leastSplit && !splits(setting, leastSplit, depth)))
                return false;
        }
        return true;
    }

    std::vector<Region> cells() const
    {
        std::vector<Region> cells;
        cells.reserve(m_nodes.size());
        list(0, {}, cells);
        return cells;
    }

    /// Calls `visit(ranks, depth, isLast)` with the sorted objects of each cell that `asker` looks
    /// in. `isLast` says that it goes no further from there.
    template <class Visit>
    void ask(Rank asker, const Visit& visit) const
    {
        ask(asker, visit, 0, m_rule->root(), 0);
    }

    /// Whether `asker` looks in a cell that stores `other`.
    bool finds(Rank asker, Rank other) const { return finds(asker, other, 0, m_rule->root()); }

private:
    struct Node {
        std::uint32_t firstChild = 0; ///< 0 for a leaf.
        std::uint32_t firstEntry = 0;
        std::uint32_t size = 0;
        std::uint32_t count = 0;
    };

    static bool splits(Setting setting, std::size_t count, int depth)
    {
        return std::cmp_greater(count, setting.cellLimit) && depth < setting.maxDepth;
    }

    void grow(std::size_t index, const Place& place, int depth, std::span<const Rank> ranks)
    {
        const auto count = static_cast<std::uint32_t>(ranks.size());
        const auto firstEntry = static_cast<std::uint32_t>(m_entries.size());
        Level& level = m_levels[depth];
        m_work.placements += count;
        if (!splits(m_setting, count, depth)) {
            level.mostUnsplit = std::max(level.mostUnsplit, count);
            m_entries.insert(m_entries.end(), ranks.begin(), ranks.end());
            m_nodes[index] = {0, firstEntry, count, count};
            return;
        }

        level.leastSplit = std::min(level.leastSplit, count);
        auto& lists = m_lists[depth];
        handDown(ranks, place, lists);
        const auto family = static_cast<std::uint32_t>(m_nodes.size());
        m_nodes[index] = {family, firstEntry, static_cast<std::uint32_t>(m_entries.size()) - firstEntry,
                          count};
        m_nodes.resize(family + childCount);
        for (unsigned child = 0; child < childCount && !isOverLimit(); ++child)
            grow(family + child, place.child(child), depth + 1, lists[child]);
    }

    void handDown(std::span<const Rank> ranks, const Place& place,
                  std::array<std::vector<Rank>, childCount>& lists)
    {
        for (std::vector<Rank>& list : lists)
            list.clear();
        for (const Rank rank : ranks) {
            const unsigned children = m_rule->childrenHolding(rank, place);
            if (children == 0 && Rule::keepsMisfits)
                m_entries.push_back(rank);
            for (unsigned rest = children; rest != 0; rest &= rest - 1)
                lists[std::countr_zero(rest)].push_back(rank);
        }
    }

    bool isOverLimit() const { return m_nodes.size() > limits::cells || m_entries.size() > limits::entries; }

    void list(std::size_t index, Region cell, std::vector<Region>& cells) const
    {
        const Node& node = m_nodes[index];
        cells.push_back({cell.index, cell.depth, node.firstChild == 0, node.size, node.count});
        for (unsigned child = 0; child < childCount && node.firstChild != 0; ++child) {
            Region inner{.depth = static_cast<std::uint8_t>(cell.depth + 1)};
            for (int axis = 0; axis < Rule::dimensions; ++axis)
                inner.index[axis] = static_cast<std::uint16_t>(2 * cell.index[axis] + (child >> axis & 1U));
            list(node.firstChild + child, inner, cells);
        }
    }

    template <class Visit>
    void ask(Rank asker, const Visit& visit, std::size_t index, const Place& place, int depth) const
    {
        const Node& node = m_nodes[index];
        const unsigned children = node.firstChild == 0 ? 0 : m_rule->childrenAsked(asker, place);
        visit(std::span(m_entries).subspan(node.firstEntry, node.size), depth, children == 0);
        for (unsigned rest = children; rest != 0; rest &= rest - 1) {
            const unsigned child = std::countr_zero(rest);
            ask(asker, visit, node.firstChild + child, place.child(child), depth + 1);
        }
    }

    bool finds(Rank asker, Rank other, std::size_t index, const Place& place) const
    {
        const std::uint32_t family = m_nodes[index].firstChild;
        if (family == 0)
            return true;
        const unsigned holding = m_rule->childrenHolding(other, place);
        for (unsigned rest = holding & m_rule->childrenAsked(asker, place); rest != 0; rest &= rest - 1) {
            const unsigned child = std::countr_zero(rest);
            if (finds(asker, other, family + child, place.child(child)))
                return true;
        }
        return holding == 0 && Rule::keepsMisfits;
    }

    const Rule* m_rule = nullptr;
    Setting m_setting;
    std::vector<Node> m_nodes;
    std::vector<Rank> m_entries;
    Work m_work;
    Levels m_levels;
    std::array<std::array<std::vector<Rank>, childCount>, largestDepth> m_lists; ///< Scratch, by depth.
};

} // namespace gridtune
