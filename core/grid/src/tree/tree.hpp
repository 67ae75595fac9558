#pragma once

#include "entry_lists.hpp"
#include "hints.hpp"
#include "lattice.hpp"
#include "room.hpp"

#include <gridtune/status.hpp>

#include <bit>
#include <utility>
#include <vector>

namespace gridtune::detail {

using NodeIndex = std::uint32_t;
inline constexpr NodeIndex rootNode = 0;

struct Node {
    /// Siblings are adjacent. The root is nobody's child, so it marks a leaf.
    NodeIndex firstChild = rootNode;
    std::uint32_t count = 0; ///< The objects that touch the cell and count at its depth.

    bool isLeaf() const { return firstChild == rootNode; }
};

struct Slot {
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

    Tree() { collapse(); }

    const Node& node(NodeIndex index) const { return m_nodes[index]; }
    std::span<const Entry> entries(NodeIndex index) const { return m_entries[index]; }
    /// The order of a leaf's entries is the caller's to change.
    std::span<Entry> entriesToOrder(NodeIndex index) { return m_entries[index]; }
    const std::vector<Slot>& slots() const { return m_slots; }
    const std::vector<Span>& spans() const { return m_spans; }
    std::size_t objectCount() const { return m_nodes[rootNode].count; }
    /// Bit n is set if an object has ever been in layer n.
    std::uint32_t layersSeen() const { return m_layersSeen; }
    const TreeRules& rules() const { return m_rules; }
    std::size_t poolSize() const { return m_nodes.size(); }
    std::size_t cellCount() const { return m_nodes.size() - m_freeFamilies.size() * Place::childCount; }
    std::size_t entryCount() const { return m_entries.total(); }
    bool contains(Id id) const { return id < m_slots.size() && m_slots[id].used; }
    /// Which cap, if any, stopped the last `reshape`.
    Status shapeStatus() const { return m_shapeStatus; }
    /// Whether the tree has the shape that the rules ask for.
    bool isSettled() const { return !m_changed && m_shapeStatus == Status::Ok; }

    /// True only if every two objects are in colliding layers.
    bool allCollide(const LayerMatrix& layers) const
    {
        std::uint32_t common = m_layersSeen;
        for (std::uint32_t rest = m_layersSeen; rest != 0; rest &= rest - 1)
            common &= layers.maskOf(std::countr_zero(rest));
        return common == m_layersSeen;
    }

    void setRules(const TreeRules& rules)
    {
        m_rules = rules;
        m_changed = true;
        if (cellCount() > rules.maxCells || entryCount() > rules.maxEntries)
            collapse();
    }

    void insert(Id id, const Span& span, Layer layer)
    {
        extend(m_slots, id + 1);
        extend(m_spans, id + 1);
        m_slots[id] = {0, static_cast<std::uint8_t>(layer), true};
        m_spans[id] = span;
        m_layersSeen |= 1U << layer;
        apply<false, true>({id, span, span});
    }

    /// A function that moves objects, until the next `insert`. An unused id may be given any span.
    auto mover()
    {
        return [this, spans = m_spans.data(), slots = m_slots.data()](std::size_t id, const Span& span) {
            const Span before = std::exchange(spans[id], span);
            // Nearly every slow mover stops here, and so does an unused id, whose depth is 0.
            if (!before.sameCells(span, slots[id].depth)) [[unlikely]]
                relocate(static_cast<Id>(id), before);
        };
    }

    void setLayer(Id id, Layer layer)
    {
        m_slots[id].layer = static_cast<std::uint8_t>(layer);
        m_layersSeen |= 1U << layer;
    }

    void remove(Id id)
    {
        m_slots[id] = {};
        apply<true, false>({id, m_spans[id], m_spans[id]});
    }

    /// Puts every object back into an unsplit root.
    void collapse()
    {
        m_nodes.assign(1, Node{});
        m_entries = {};
        m_entries.setListCount(1);
        m_freeFamilies.clear();
        for (Id id = 0; id < m_slots.size(); ++id) {
            m_slots[id].depth = 0;
            if (m_slots[id].used)
                m_entries.push(rootNode, {id, Place::allAxes});
        }
        m_nodes[rootNode].count = static_cast<std::uint32_t>(entryCount());
        m_changed = true;
    }

    /// Merges before it splits, so that only the final tree has to fit the caps.
    void reshape()
    {
        if (std::exchange(m_changed, false)) {
            const std::size_t room = m_nodes.capacity();
            mergeBelow(rootNode, 0);
            m_shapeStatus = splitBelow(rootNode, {});
            if (m_nodes.capacity() > room)
                leaveRoomForCells();
        }
        m_entries.settle();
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

    /// Kept out of the loops that call it, whose registers it would take.
    GRIDTUNE_NOINLINE void relocate(Id id, Span before)
    {
        m_slots[id].depth = 0;
        apply<true, true>({id, before, m_spans[id]});
    }

    template <bool WasIn, bool IsIn>
    void apply(const Change& change)
    {
        // Down to the cell that holds both spans there is one way to go, and the object always counts.
        const int sharedDepth = change.before.depthHolding(change.after);
        NodeIndex index = rootNode;
        int depth = 0;
        for (; depth < sharedDepth && !m_nodes[index].isLeaf(); ++depth) {
            recount(m_nodes[index], depth, WasIn, IsIn);
            index = m_nodes[index].firstChild + Place::around(change.after, depth + 1).number();
        }
        descend<WasIn, IsIn>(change, index, Place::around(change.after, depth));
        // Any change may make room under a cap.
        m_changed |= m_shapeStatus != Status::Ok;
        // Large boxes entering a fine tree could take any amount of memory before the next
        // reshape. From an unsplit root, that reshape stops at the cap.
        if (entryCount() > m_rules.maxEntries && !m_nodes[rootNode].isLeaf())
            collapse();
    }

    void recount(Node& cell, int depth, bool counted, bool counts)
    {
        if (counted == counts)
            return;
        cell.count = counts ? cell.count + 1 : cell.count - 1;
        m_changed |= cell.isLeaf() == m_rules.splits(cell, depth);
    }

    /// One descent serves the old span and the new.
    template <bool WasIn, bool IsIn>
    void descend(const Change& change, NodeIndex index, const Place& place)
    {
        Node& cell = m_nodes[index];
        recount(cell, place.depth, WasIn && change.before.countsAt(place.depth),
                IsIn && change.after.countsAt(place.depth));
        if (cell.isLeaf()) {
            changeLeaf<WasIn, IsIn>(change, index, place);
            return;
        }
        const unsigned before = WasIn ? place.childrenTouching(change.before) : 0;
        const unsigned after = IsIn ? place.childrenTouching(change.after) : 0;
        descendInto<true, true>(before & after, change, cell.firstChild, place);
        descendInto<true, false>(before & ~after, change, cell.firstChild, place);
        descendInto<false, true>(~before & after, change, cell.firstChild, place);
    }

    template <bool WasIn, bool IsIn>
    void descendInto(unsigned children, const Change& change, NodeIndex family, const Place& parent)
    {
        for (; children != 0; children &= children - 1) {
            const unsigned child = std::countr_zero(children);
            descend<WasIn, IsIn>(change, family + child, parent.child(child));
        }
    }

    template <bool WasIn, bool IsIn>
    void changeLeaf(const Change& change, NodeIndex leaf, const Place& place)
    {
        const Entry before(change.id, place.startsOf(change.before));
        const Entry after(change.id, place.startsOf(change.after));
        if (IsIn)
            deepen(change.id, place.depth);
        if (!WasIn)
            m_entries.push(leaf, after);
        else if (!IsIn)
            m_entries.erase(leaf, before);
        else if (before != after)
            m_entries.find(leaf, before) = after;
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
        m_entries.reserve(index, m_nodes[index].count);
        for (unsigned child = 0; child < Place::childCount; ++child) {
            // By position, since a push may move every list.
            for (std::size_t position = 0; position < entries(family + child).size(); ++position) {
                // An object that does not start in an upper half is in the lower half too.
                if (const Entry entry = entries(family + child)[position]; (entry.starts() & child) == child)
                    m_entries.push(index, entry);
            }
            m_entries.clear(family + child);
            m_nodes[family + child] = {};
        }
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
        const std::size_t size = entries(index).size();
        for (unsigned child = 0; child < Place::childCount; ++child)
            m_entries.reserve(family + child, size / Place::childCount);
        for (std::size_t position = 0; position < size; ++position)
            handDown(entries(index)[position].id(), family, place);
        m_entries.clear(index);
        if (entryCount() <= m_rules.maxEntries)
            return Status::Ok;
        merge(index);
        return Status::TooManyEntries;
    }

    void handDown(Id id, NodeIndex family, const Place& parent)
    {
        const Span& span = m_spans[id];
        const bool counts = span.countsAt(parent.depth + 1);
        for (unsigned rest = parent.childrenTouching(span); rest != 0; rest &= rest - 1) {
            const unsigned child = std::countr_zero(rest);
            m_entries.push(family + child, {id, parent.child(child).startsOf(span)});
            m_nodes[family + child].count += static_cast<unsigned>(counts);
        }
        deepen(id, parent.depth + 1);
    }

    /// A frame that had to allocate leaves enough that like frames need not.
    void leaveRoomForCells()
    {
        m_nodes.reserve(m_nodes.size() + m_nodes.size() / 2 + 8 * Place::childCount);
        m_entries.setListCount(m_nodes.capacity());
        m_freeFamilies.reserve(m_nodes.capacity() / Place::childCount);
    }

    NodeIndex takeFamily()
    {
        if (m_freeFamilies.empty()) {
            m_nodes.resize(m_nodes.size() + Place::childCount);
            m_entries.setListCount(m_nodes.capacity());
            return static_cast<NodeIndex>(m_nodes.size() - Place::childCount);
        }
        const NodeIndex family = m_freeFamilies.back();
        m_freeFamilies.pop_back();
        return family;
    }

    TreeRules m_rules;
    std::vector<Node> m_nodes;
    EntryLists m_entries; ///< Beside `m_nodes`.
    std::vector<NodeIndex> m_freeFamilies;
    std::vector<Slot> m_slots; ///< By id.
    std::vector<Span> m_spans; ///< By id.
    std::uint32_t m_layersSeen = 0;
    bool m_changed = false; ///< Whether some cell may have to split or merge.
    Status m_shapeStatus = Status::Ok;
};

} // namespace gridtune::detail
