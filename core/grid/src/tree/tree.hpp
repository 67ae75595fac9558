#pragma once

#include "division.hpp"
#include "entry_lists.hpp"
#include "object_table.hpp"
#include "rules.hpp"
#include "unsettled_cells.hpp"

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

/// The cells, and the objects in them. Edits go to `objects()`, and reach the cells in `update`.
template <int Dim>
class Tree {
public:
    using Span = detail::Span<Dim>;
    using Place = detail::Place<Dim>;

    ObjectTable<Dim>& objects() { return m_objects; }
    const ObjectTable<Dim>& objects() const { return m_objects; }
    const std::vector<Slot>& slotsById() const { return m_objects.slotsById(); }
    const std::vector<Span>& spans() const { return m_objects.spans(); }
    std::size_t objectCount() const { return m_objects.count(); }
    std::uint32_t layersSeen() const { return m_objects.layersSeen(); }
    bool contains(Id id) const { return m_objects.contains(id); }

    const Node& node(NodeIndex index) const { return m_nodes[index]; }
    std::span<const Entry> entries(NodeIndex index) const { return m_entries[index]; }
    /// The order of a leaf's entries is the caller's to change.
    std::span<Entry> entriesToOrder(NodeIndex index) { return m_entries[index]; }
    const TreeRules& rules() const { return m_rules; }
    std::size_t poolSize() const { return m_nodes.size(); }
    std::size_t cellCount() const { return m_nodes.size() - m_freeFamilies.size() * Place::childCount; }
    std::size_t entryCount() const { return m_entries.total(); }
    /// Which cap, if any, stopped the last `update`.
    Status shapeStatus() const { return m_shapeStatus; }

    /// Whether some cell has split that the setting would leave whole.
    bool hasCrowdSplits() const
    {
        bool found = false;
        walk([&](NodeIndex index, const Place& place) {
            found |= !m_nodes[index].isLeaf() && !m_rules.settingSplits(m_nodes[index].count, place.depth);
            return !found && m_nodes[index].count > m_rules.crowdLimit;
        });
        return found;
    }

    /// True only if every two objects are in colliding layers.
    bool allCollide(const LayerMatrix& layers) const
    {
        std::uint32_t common = layersSeen();
        for (std::uint32_t rest = layersSeen(); rest != 0; rest &= rest - 1)
            common &= layers.maskOf(std::countr_zero(rest));
        return common == layersSeen();
    }

    void setRules(const TreeRules& rules)
    {
        m_rules = rules;
        m_unsettled.addAll();
        if (cellCount() > rules.maxCells || entryCount() > rules.maxEntries)
            m_objects.requestRebuild();
    }

    void update()
    {
        const std::size_t room = m_nodes.capacity();
        applyLog();
        const bool rebuilds = m_objects.needsRebuild();
        if (rebuilds)
            collapse();
        m_objects.restartLog();
        reshape();
        if (m_nodes.capacity() > room)
            leaveRoomForCells();
        // A rebuild needs more room than its result. That is kept from the second on, as more are likely.
        m_entries.settle(rebuilds && std::exchange(m_hasRebuilt, true));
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

    /// Calls `visit(node, place)` for each leaf that `span` touches. With no recursion, a whole search can be
    /// inlined, and so compiled for its kernel.
    template <class Visit>
    void forEachLeaf(const Span& span, const Visit& visit) const
    {
        // Unlike a Place, it has no initial value, so the stack costs nothing to make.
        struct Pending {
            NodeIndex node;
            int depth;
            std::array<int, Dim> index;
        };
        constexpr std::size_t siblings = Place::childCount - 1;
        std::array<Pending, largestDepth * siblings + 1> stack;
        std::size_t size = 0;

        // Down to the cell that holds the span there is one way to go.
        NodeIndex node = rootNode;
        int depth = 0;
        for (const int holding = span.depthHolding(span); depth < holding && !m_nodes[node].isLeaf();)
            node = m_nodes[node].firstChild + Place::around(span, ++depth).number();

        for (auto place = Place::around(span, depth);;) {
            if (m_nodes[node].isLeaf()) {
                visit(node, place);
            } else {
                for (unsigned rest = place.childrenTouching(span); rest != 0; rest &= rest - 1) {
                    const unsigned child = std::countr_zero(rest);
                    stack[size++] = {m_nodes[node].firstChild + child, place.depth + 1,
                                     place.child(child).index};
                }
            }
            if (size == 0)
                return;
            const Pending& next = stack[--size];
            node = next.node;
            place = {next.depth, next.index};
        }
    }

private:
    struct Change {
        Id id;
        Span before;
        Span after;
    };

    void applyLog()
    {
        for (const auto [id, wasIn, before] : m_objects.log()) {
            const Span& after = spans()[id];
            if (wasIn && contains(id))
                apply<true, true>({id, before, after});
            else if (wasIn)
                apply<true, false>({id, before, before});
            else if (contains(id))
                apply<false, true>({id, after, after});
            // Large boxes entering a fine tree could take any amount of memory. A rebuild stops at the cap.
            if (entryCount() > m_rules.maxEntries && !m_nodes[rootNode].isLeaf()) {
                m_objects.requestRebuild();
                return;
            }
        }
        // Any change may make room under a cap.
        if (m_shapeStatus != Status::Ok && !m_objects.log().empty())
            m_unsettled.addAll();
    }

    template <bool WasIn, bool IsIn>
    void apply(const Change& change)
    {
        // Down to the cell that holds both spans there is one way to go, and the object always counts.
        const int sharedDepth = change.before.depthHolding(change.after);
        NodeIndex index = rootNode;
        int depth = 0;
        for (; depth < sharedDepth && !m_nodes[index].isLeaf(); ++depth) {
            recount(m_nodes[index], Place::around(change.after, depth), WasIn, IsIn);
            index = m_nodes[index].firstChild + Place::around(change.after, depth + 1).number();
        }
        descend<WasIn, IsIn>(change, index, Place::around(change.after, depth));
    }

    void recount(Node& cell, const Place& place, bool counted, bool counts)
    {
        if (counted == counts)
            return;
        cell.count = counts ? cell.count + 1 : cell.count - 1;
        if (cell.isLeaf() == m_rules.splits(cell.count, place.depth))
            m_unsettled.add(place);
    }

    /// One descent serves the old span and the new.
    template <bool WasIn, bool IsIn>
    void descend(const Change& change, NodeIndex index, const Place& place)
    {
        Node& cell = m_nodes[index];
        recount(cell, place, WasIn && change.before.countsAt(place.depth),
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
            m_objects.deepen(change.id, place.depth);
        if (!WasIn)
            m_entries.push(leaf, after);
        else if (!IsIn)
            m_entries.erase(leaf, before);
        else if (before != after)
            m_entries.find(leaf, before) = after;
    }

    /// Puts every object into an unsplit root.
    void collapse()
    {
        m_nodes.assign(1, {rootNode, static_cast<std::uint32_t>(objectCount())});
        m_freeFamilies.clear();
        m_entries.clearAll();
        m_entries.setListCount(m_nodes.capacity());
        Entry* entry = m_entries.extend(rootNode, objectCount()).data();
        for (Id id = 0; id < slotsById().size(); ++id) {
            if (slotsById()[id].used)
                *entry++ = {id, Place::allAxes};
        }
        m_unsettled.addAll();
    }

    /// Merges before it splits, so that only the final tree has to fit the caps.
    void reshape()
    {
        if (m_unsettled.cells().empty())
            return;
        for (const Place& cell : m_unsettled.cells()) {
            const auto [index, place] = find(cell);
            mergeBelow(index, place.depth);
        }
        m_shapeStatus = Status::Ok;
        for (const Place& cell : m_unsettled.cells()) {
            if (const auto [index, place] = find(cell); m_shapeStatus == Status::Ok)
                m_shapeStatus = splitBelow(index, place);
        }
        m_unsettled.clear();
    }

    /// The cell, or the leaf that it has merged into.
    std::pair<NodeIndex, Place> find(const Place& cell) const
    {
        NodeIndex index = rootNode;
        int depth = 0;
        while (depth < cell.depth && !m_nodes[index].isLeaf())
            index = m_nodes[index].firstChild + cell.ancestor(++depth).number();
        return {index, cell.ancestor(depth)};
    }

    /// A child never counts more than its parent, so the children of a cell that merges are leaves by then.
    void mergeBelow(NodeIndex index, int depth)
    {
        if (m_nodes[index].isLeaf())
            return;
        for (unsigned child = 0; child < Place::childCount; ++child)
            mergeBelow(m_nodes[index].firstChild + child, depth + 1);
        if (!m_rules.splits(m_nodes[index].count, depth))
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
        if (!m_rules.splits(m_nodes[index].count, place.depth))
            return Status::Ok;
        const bool isNew = m_nodes[index].isLeaf();
        Status status = isNew ? split(index, place) : Status::Ok;
        for (unsigned child = 0; child < Place::childCount && !m_nodes[index].isLeaf(); ++child) {
            const NodeIndex below = m_nodes[index].firstChild + child;
            if (status == Status::Ok)
                status = splitBelow(below, place.child(child));
            for (const Entry entry : isNew ? entries(below) : std::span<const Entry>())
                m_objects.deepen(entry.id(), place.depth + 1);
        }
        return status;
    }

    Status split(NodeIndex index, const Place& place)
    {
        if (cellCount() + Place::childCount > m_rules.maxCells)
            return Status::TooManyCells;
        m_nodes[index].firstChild = takeFamily();
        handDown(index, place);
        if (entryCount() <= m_rules.maxEntries)
            return Status::Ok;
        merge(index);
        return Status::TooManyEntries;
    }

    /// Moves a cell's entries to its new children.
    void handDown(NodeIndex index, const Place& place)
    {
        const NodeIndex family = m_nodes[index].firstChild;
        const std::size_t size = entries(index).size();
        constexpr std::size_t run = Division<Dim>::mostEntries;
        for (unsigned child = 0; child < Place::childCount && size > run; ++child)
            m_entries.reserve(family + child, size / Place::childCount);
        for (std::size_t first = 0; first < size; first += run) {
            const Division<Dim> division(entries(index).subspan(first, std::min(run, size - first)),
                                         spans().data(), place);
            for (unsigned child = 0; child < Place::childCount; ++child) {
                const std::span<const Entry> share = division.entriesOf(child);
                std::ranges::copy(share, m_entries.extend(family + child, share.size()).begin());
                m_nodes[family + child].count += division.countOf(child);
            }
        }
        m_entries.clear(index);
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

    ObjectTable<Dim> m_objects;
    TreeRules m_rules;
    std::vector<Node> m_nodes;
    EntryLists m_entries; ///< Beside `m_nodes`.
    std::vector<NodeIndex> m_freeFamilies;
    UnsettledCells<Dim> m_unsettled;
    bool m_hasRebuilt = false;
    Status m_shapeStatus = Status::Ok;
};

} // namespace gridtune::detail
