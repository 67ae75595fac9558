#pragma once

#include "hints.hpp"
#include "lattice.hpp"
#include "room.hpp"

#include <utility>
#include <vector>

namespace gridtune::detail {

struct Slot {
    std::uint8_t depth = 0; ///< No leaf that holds the object is deeper. A merge leaves it too high.
    std::uint8_t layer = 0;
    bool used = false;
    bool logged = false; ///< Its edit waits in the log. Its depth is then 0, so that it is not logged again.
};

/// The span and the layer of each id, with a log of the objects that may have changed cells since the tree
/// last took them in. Once a rebuild would be quicker than those edits, nothing more is logged.
template <int Dim>
class ObjectTable {
public:
    using Span = detail::Span<Dim>;

    /// An object as the tree still has it.
    struct Edit {
        Id id : 31;
        Id wasIn : 1;
        Span before;
    };

    const std::vector<Slot>& slotsById() const { return m_slots; }
    const std::vector<Span>& spans() const { return m_spans; }
    std::size_t count() const { return m_count; }
    bool contains(Id id) const { return id < m_slots.size() && m_slots[id].used; }
    /// Bit n is set if an object has been in layer n since the last `clear`.
    std::uint32_t layersSeen() const { return m_layersSeen; }

    bool needsRebuild() const { return m_needsRebuild; }
    std::span<const Edit> log() const { return m_log; }

    void insert(Id id, const Span& span, Layer layer)
    {
        extend(m_slots, id + 1);
        extend(m_spans, id + 1);
        noteEdit(id, span);
        m_spans[id] = span;
        m_slots[id].used = true;
        setLayer(id, layer);
        ++m_count;
    }

    /// A function that moves objects, until the next `insert`. An unused id may be given any span.
    auto mover()
    {
        return [this, spans = m_spans.data(), slotOf = m_slots.data()](std::size_t id, const Span& span) {
            const Span before = std::exchange(spans[id], span);
            // Nearly every slow mover stops here, and so does an unused id, whose depth is 0.
            if (!before.sameCells(span, slotOf[id].depth)) [[unlikely]]
                addToLog(static_cast<Id>(id), before);
        };
    }

    void setLayer(Id id, Layer layer)
    {
        m_slots[id].layer = static_cast<std::uint8_t>(layer);
        m_layersSeen |= 1U << layer;
    }

    void remove(Id id)
    {
        noteEdit(id, m_spans[id]);
        m_slots[id].used = false;
        --m_count;
    }

    /// Keeps the memory.
    void clear()
    {
        m_slots.clear();
        m_spans.clear();
        m_count = 0;
        m_layersSeen = 0;
        requestRebuild();
    }

    void requestRebuild()
    {
        m_log.clear();
        if (std::exchange(m_needsRebuild, true))
            return;
        for (Slot& slot : m_slots) {
            slot.depth = 0;
            slot.logged = false;
        }
    }

    /// The object is in a leaf at this depth.
    void deepen(Id id, int depth)
    {
        m_slots[id].depth = std::max(m_slots[id].depth, static_cast<std::uint8_t>(depth));
    }

    /// The tree has taken in every edit.
    void restartLog()
    {
        for (const Edit& edit : m_log)
            m_slots[edit.id].logged = false;
        m_log.clear();
        m_needsRebuild = false;
        // A rebuild reads every slot, which is most of its work if the ids are sparse.
        m_longestLog = std::max(m_count / editCostInObjects, m_slots.size() / 256) + 8;
        if (m_log.capacity() < m_longestLog)
            m_log.reserve(m_longestLog + m_longestLog / 16);
    }

private:
    /// One edit takes about as long as this many objects do in a rebuild.
    static constexpr std::size_t editCostInObjects = 4;

    void noteEdit(Id id, const Span& before)
    {
        if (!m_needsRebuild && !m_slots[id].logged)
            addToLog(id, before);
    }

    /// Kept out of the loops that call it, whose registers it would take.
    GRIDTUNE_NOINLINE void addToLog(Id id, Span before)
    {
        if (m_log.size() == m_longestLog) {
            requestRebuild();
            return;
        }
        // The mask changes no id. It shows the compiler that one fits the field.
        m_log.push_back({id & (largestMaxIds - 1), m_slots[id].used, before});
        m_slots[id].depth = 0;
        m_slots[id].logged = true;
    }

    std::vector<Slot> m_slots; ///< By id.
    std::vector<Span> m_spans; ///< By id.
    std::size_t m_count = 0;
    std::uint32_t m_layersSeen = 0;
    std::vector<Edit> m_log;
    std::size_t m_longestLog = 0;
    bool m_needsRebuild = true;
};

} // namespace gridtune::detail
