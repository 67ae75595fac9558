#pragma once

#include "lattice.hpp"

#include <gridtune/status.hpp>

#include <bit>
#include <cassert>
#include <utility>
#include <vector>

namespace gridtune::detail {

/// An object in a leaf: its id, and along which axes it starts in that leaf.
///
/// Two overlapping objects may share many leaves, but in only one of them does one or the other
/// start along every axis. That leaf reports the pair.
class Entry {
public:
    Entry(Id id, unsigned starts) : m_bits(id << startBits | starts) {}

    Id id() const { return m_bits >> startBits; }
    unsigned starts() const { return m_bits & ((1U << startBits) - 1); }
    bool operator==(const Entry&) const = default;

private:
    static constexpr int startBits = 3;
    std::uint32_t m_bits;
};

inline constexpr Id largestMaxIds = Id{1} << 29; ///< What an entry has room for.

using NodeIndex = std::uint32_t;
inline constexpr NodeIndex rootNode = 0;

struct Node {
    /// Siblings are adjacent. The root is nobody's child, so it marks a leaf.
    NodeIndex firstChild = rootNode;
    std::uint32_t count = 0; ///< The objects that touch the cell and count at its depth.

    bool isLeaf() const { return firstChild == rootNode; }
};

template <int Dim>
struct Slot {
    Span<Dim> span;
    std::uint8_t depth = 0; ///< No leaf that holds the object is deeper. A merge leaves it too high.
    std::uint8_t layer = 0;
    bool used = false;
};

struct TreeRules {
    int maxDepth = 0;
    std::uint32_t cellLimit = 1;
    std::size_t maxCells = 0;
    std::size_t maxEntries = 0;

    bool splits(const Node& node, int depth) const { return node.count > cellLimit && depth < maxDepth; }
};

/// The cells and the objects in them. Edits keep every entry and count right at once, and leave
/// splitting and merging to `reshape`. The caller checks the ids.
template <int Dim>
class Tree {
public:
    using Span = detail::Span<Dim>;
    using Place = detail::Place<Dim>;

    const Node& node(NodeIndex index) const { return m_nodes[index]; }
    const std::vector<Entry>& entries(NodeIndex index) const { return m_entries[index]; }
    const std::vector<Slot<Dim>>& slots() const { return m_slots; }
    const TreeRules& rules() const { return m_rules; }
    std::size_t poolSize() const { return m_nodes.size(); }
    std::size_t cellCount() const { return m_nodes.size() - m_freeFamilies.size() * Place::childCount; }
    std::size_t entryCount() const { return m_entryCount; }
    bool contains(Id id) const { return id < m_slots.size() && m_slots[id].used; }
    /// Which cap, if any, stopped the last `reshape`.
    Status shapeStatus() const { return m_shapeStatus; }
    /// Whether the tree has the shape that the rules ask for.
    bool isSettled() const { return !m_changed && m_shapeStatus == Status::Ok; }

    void setRules(const TreeRules& rules)
    {
        m_rules = rules;
        m_changed = true;
        if (cellCount() > rules.maxCells || m_entryCount > rules.maxEntries)
            collapse();
    }

    void insert(Id id, const Span& span, Layer layer)
    {
        if (id >= m_slots.size())
            m_slots.resize(id + 1);
        m_slots[id] = {span, 0, static_cast<std::uint8_t>(layer), true};
        apply({id, span, span}, false, true);
    }

    void move(Id id, const Span& span)
    {
        Slot<Dim>& slot = m_slots[id];
        const Span before = std::exchange(slot.span, span);
        // Nearly every slow mover stops here.
        if (before.sameCells(span, slot.depth))
            return;
        slot.depth = 0;
        apply({id, before, span}, true, true);
    }

    void remove(Id id)
    {
        m_slots[id].used = false;
        apply({id, m_slots[id].span, m_slots[id].span}, true, false);
    }

    /// Puts every object back into an unsplit root.
    void collapse()
    {
        m_nodes.assign(1, Node{});
        m_entries.assign(1, {});
        m_freeFamilies.clear();
        for (Id id = 0; id < m_slots.size(); ++id) {
            m_slots[id].depth = 0;
            if (m_slots[id].used)
                m_entries[rootNode].emplace_back(id, Place::allAxes);
        }
        m_entryCount = m_entries[rootNode].size();
        m_nodes[rootNode].count = static_cast<std::uint32_t>(m_entryCount);
        m_changed = true;
    }

    /// Merges before it splits, so that only the final tree has to fit the caps.
    void reshape()
    {
        if (std::exchange(m_changed, false)) {
            mergeBelow(rootNode, 0);
            m_shapeStatus = splitBelow(rootNode, {});
        }
    }

    /// Calls `visit(node, place)` for each cell, and goes on to its children if that returns true.
    template <class Visit>
    void walk(const Visit& visit, NodeIndex index = rootNode, const Place& place = {}) const
    {
        if (!visit(index, place) || m_nodes[index].isLeaf())
            return;
        for (unsigned child = 0; child < Place::childCount; ++child)
            walk(visit, m_nodes[index].firstChild + child, place.child(child));
    }

    /// Calls `visit(node, place)` for each leaf that `span` touches.
    template <class Visit>
    void forEachLeaf(const Span& span, const Visit& visit, NodeIndex index = rootNode,
                     const Place& place = {}) const
    {
        if (m_nodes[index].isLeaf()) {
            visit(index, place);
            return;
        }
        for (unsigned rest = place.childrenTouching(span); rest != 0; rest &= rest - 1) {
            const unsigned child = std::countr_zero(rest);
            forEachLeaf(span, visit, m_nodes[index].firstChild + child, place.child(child));
        }
    }

private:
    struct Change {
        Id id;
        Span before;
        Span after;
    };

    void apply(const Change& change, bool wasIn, bool isIn)
    {
        descend(change, rootNode, {}, wasIn, isIn);
        m_changed = true;
        // Large boxes entering a fine tree could take any amount of memory before the next
        // reshape. From an unsplit root, that reshape stops at the cap.
        if (m_entryCount > m_rules.maxEntries && !m_nodes[rootNode].isLeaf())
            collapse();
    }

    /// One descent serves the old span and the new. Above their common ancestor it changes nothing.
    void descend(const Change& change, NodeIndex index, const Place& place, bool wasIn, bool isIn)
    {
        Node& cell = m_nodes[index];
        cell.count += static_cast<unsigned>(isIn && change.after.countsAt(place.depth));
        cell.count -= static_cast<unsigned>(wasIn && change.before.countsAt(place.depth));
        if (cell.isLeaf()) {
            changeLeaf(change, m_entries[index], place, wasIn, isIn);
            return;
        }
        const unsigned before = wasIn ? place.childrenTouching(change.before) : 0;
        const unsigned after = isIn ? place.childrenTouching(change.after) : 0;
        for (unsigned rest = before | after; rest != 0; rest &= rest - 1) {
            const unsigned child = std::countr_zero(rest);
            descend(change, cell.firstChild + child, place.child(child), (before >> child & 1U) != 0,
                    (after >> child & 1U) != 0);
        }
    }

    void changeLeaf(const Change& change, std::vector<Entry>& leaf, const Place& place, bool wasIn, bool isIn)
    {
        const Entry before(change.id, place.startsOf(change.before));
        const Entry after(change.id, place.startsOf(change.after));
        if (isIn)
            deepen(change.id, place.depth);
        if (wasIn && isIn && before == after)
            return;
        if (wasIn) {
            const auto found = std::ranges::find(leaf, before);
            assert(found != leaf.end());
            *found = leaf.back();
            leaf.pop_back();
            --m_entryCount;
        }
        if (isIn) {
            leaf.push_back(after);
            ++m_entryCount;
        }
    }

    void deepen(Id id, int depth)
    {
        m_slots[id].depth = std::max(m_slots[id].depth, static_cast<std::uint8_t>(depth));
    }

    /// A child never counts more than its parent, so the children of a cell that merges are leaves by then.
    void mergeBelow(NodeIndex index, int depth)
    {
        if (m_nodes[index].isLeaf())
            return;
        for (unsigned child = 0; child < Place::childCount; ++child)
            mergeBelow(m_nodes[index].firstChild + child, depth + 1);
        if (!m_rules.splits(m_nodes[index], depth))
            merge(index);
    }

    void merge(NodeIndex index)
    {
        const NodeIndex family = std::exchange(m_nodes[index].firstChild, rootNode);
        for (unsigned child = 0; child < Place::childCount; ++child) {
            std::vector<Entry>& leaf = m_entries[family + child];
            // An object that does not start in an upper half is in the lower half too.
            for (const Entry entry : leaf) {
                if ((entry.starts() & child) == child)
                    m_entries[index].push_back(entry);
            }
            m_entryCount -= leaf.size();
            leaf.clear();
            m_nodes[family + child] = {};
        }
        m_entryCount += m_entries[index].size();
        m_freeFamilies.push_back(family);
    }

    Status splitBelow(NodeIndex index, const Place& place)
    {
        if (!m_rules.splits(m_nodes[index], place.depth))
            return Status::Ok;
        Status status = m_nodes[index].isLeaf() ? split(index, place) : Status::Ok;
        for (unsigned child = 0; child < Place::childCount && status == Status::Ok; ++child)
            status = splitBelow(m_nodes[index].firstChild + child, place.child(child));
        return status;
    }

    Status split(NodeIndex index, const Place& place)
    {
        if (cellCount() + Place::childCount > m_rules.maxCells)
            return Status::TooManyCells;
        const NodeIndex family = takeFamily();
        m_nodes[index].firstChild = family;
        for (const Entry entry : m_entries[index])
            handDown(entry.id(), family, place);
        m_entryCount -= m_entries[index].size();
        release(m_entries[index]);
        if (m_entryCount <= m_rules.maxEntries)
            return Status::Ok;
        merge(index);
        return Status::TooManyEntries;
    }

    void handDown(Id id, NodeIndex family, const Place& parent)
    {
        const Span& span = m_slots[id].span;
        const bool counts = span.countsAt(parent.depth + 1);
        for (unsigned rest = parent.childrenTouching(span); rest != 0; rest &= rest - 1) {
            const unsigned child = std::countr_zero(rest);
            m_entries[family + child].emplace_back(id, parent.child(child).startsOf(span));
            m_nodes[family + child].count += static_cast<unsigned>(counts);
            ++m_entryCount;
        }
        deepen(id, parent.depth + 1);
    }

    /// Keeps room of a leaf's usual size for a later merge, but not that of a whole scene at every depth.
    void release(std::vector<Entry>& leaf) const
    {
        leaf.clear();
        if (leaf.capacity() > std::size_t{4} * m_rules.cellLimit)
            leaf = std::vector<Entry>();
    }

    NodeIndex takeFamily()
    {
        if (m_freeFamilies.empty()) {
            m_nodes.resize(m_nodes.size() + Place::childCount);
            m_entries.resize(m_nodes.size());
            return static_cast<NodeIndex>(m_nodes.size() - Place::childCount);
        }
        const NodeIndex family = m_freeFamilies.back();
        m_freeFamilies.pop_back();
        return family;
    }

    TreeRules m_rules;
    std::vector<Node> m_nodes = std::vector<Node>(1);
    std::vector<std::vector<Entry>> m_entries = std::vector<std::vector<Entry>>(1); ///< Beside `m_nodes`.
    std::vector<NodeIndex> m_freeFamilies;
    std::vector<Slot<Dim>> m_slots; ///< By id.
    std::size_t m_entryCount = 0;
    bool m_changed = false;
    Status m_shapeStatus = Status::Ok;
};

} // namespace gridtune::detail
