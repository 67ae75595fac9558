#pragma once

#include "core/grid/src/tree/room.hpp"

#include <gridtune/settings.hpp>

#include <span>

namespace gridtune::detail {

/// The objects that were edited since the last search for pairs. The work follows their number, and never
/// that of the ids. Once they are too many to be worth a list, all objects count as changed.
class ChangedIds {
public:
    /// How this frame's changes differ from those of the frame before.
    struct Turnover {
        bool someWoke = false;
        bool someStopped = false;
    };

    bool isAll() const { return m_isAll; }
    /// How many more may change before all count as changed.
    std::size_t room() const { return m_most - m_count; }

    void addAll() { m_isAll = true; }

    void add(Id id)
    {
        if (m_isAll)
            return;
        if (id >= m_marks.size())
            extend(m_marks, id + 1);
        const Mark mark = m_marks[id];
        if (mark == m_thisFrame)
            return;
        if (mark == Mark::Unlisted)
            m_list.push_back(id);
        m_marks[id] = m_thisFrame;
        m_isAll = ++m_count > m_most;
    }

    /// Drops the ids that changed only in the frame before. Every id is below `idCount`.
    Turnover closeFrame(std::size_t idCount)
    {
        extend(m_marks, idCount);
        const Turnover turnover{m_list.size() > m_carriedOver, m_list.size() > m_count};
        if (turnover.someStopped)
            dropStopped();
        return turnover;
    }

    // Call these two after `closeFrame`.
    std::span<const Id> list() const { return m_list; }
    bool contains(Id id) const { return m_marks[id] != Mark::Unlisted; }

    /// Up to `most` objects may change in the new frame. The list stays, since most movers move again.
    void openFrame(std::size_t most)
    {
        m_thisFrame = m_thisFrame == Mark::EvenFrame ? Mark::OddFrame : Mark::EvenFrame;
        m_carriedOver = m_list.size();
        m_count = 0;
        m_most = most;
        m_isAll = false;
    }

    /// Before `openFrame`, so that every object that changes in the new frame counts as woken.
    void dropAll()
    {
        for (const Id id : m_list)
            m_marks[id] = Mark::Unlisted;
        m_list.clear();
    }

private:
    enum class Mark : std::uint8_t { Unlisted, EvenFrame, OddFrame };

    void dropStopped()
    {
        std::size_t kept = 0;
        for (const Id id : m_list) {
            const bool changed = m_marks[id] == m_thisFrame;
            m_marks[id] = changed ? m_thisFrame : Mark::Unlisted;
            m_list[kept] = id;
            kept += static_cast<std::size_t>(changed);
        }
        m_list.resize(kept);
    }

    std::vector<Mark> m_marks; ///< By id: the frame in which a listed object last changed.
    std::vector<Id> m_list;    ///< Those that changed in this frame or the one before.
    std::size_t m_carriedOver = 0;
    std::size_t m_count = 0; ///< Of those that changed in this frame.
    std::size_t m_most = 0;
    Mark m_thisFrame = Mark::EvenFrame;
    bool m_isAll = true;
};

} // namespace gridtune::detail
