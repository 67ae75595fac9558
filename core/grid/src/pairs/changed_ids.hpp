#pragma once

#include "core/grid/src/tree/hints.hpp"
#include "core/grid/src/tree/room.hpp"

#include <gridtune/settings.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

namespace gridtune::detail {

/// The objects that were edited since the last search for pairs. The work follows their number, and never
/// that of the ids. Once they are too many to be worth a list, they are only counted.
class ChangedIds {
public:
    /// How this frame's changes differ from those of the frame before.
    struct Turnover {
        bool someWoke = false;
        bool someStopped = false;
    };

    /// If not, any object may have changed.
    bool isListing() const { return m_isListing; }
    bool areMany() const { return m_count > m_most; }

    /// Until the next frame. The edits are still counted.
    void stopListing() { m_isListing = false; }

    void add(Id id)
    {
        if (!m_isListing) {
            ++m_count;
            return;
        }
        if (id >= m_marks.size() || m_marks[id] == Mark::Unlisted)
            enlist(id);
        m_count += static_cast<std::size_t>(std::exchange(m_marks[id], m_thisFrame) != m_thisFrame);
        m_isListing = !areMany();
    }

    /// Every id below `end`, whether it is in use or not.
    void addBelow(Id end)
    {
        if (!m_isListing || end > m_most) {
            m_count += end;
            stopListing();
            return;
        }
        extend(m_marks, end);
        // Where the same objects move in every frame, none is unlisted, and all this is done in vectors.
        const std::span marks = std::span(m_marks).first(end);
        if (countOf(Mark::Unlisted, marks) > 0) {
            for (Id id = 0; id < end; ++id)
                add(id);
            return;
        }
        m_count += end - countOf(m_thisFrame, marks);
        std::ranges::fill(marks, Mark{m_thisFrame});
        m_isListing = !areMany();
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

    /// More than `most` changes in the new frame are many. After a frame with many, it only counts.
    ///
    /// A whole list stays, since most movers move again. Otherwise all who change next count as woken.
    void openFrame(std::size_t most)
    {
        if (!m_isListing)
            dropAll();
        m_isListing = !areMany();
        m_thisFrame = m_thisFrame == Mark::EvenFrame ? Mark::OddFrame : Mark::EvenFrame;
        m_carriedOver = m_list.size();
        m_count = 0;
        m_most = most;
    }

private:
    enum class Mark : std::uint8_t { Unlisted, EvenFrame, OddFrame };

    static std::uint32_t countOf(Mark wanted, std::span<const Mark> marks)
    {
        std::uint32_t count = 0;
        for (const Mark mark : marks)
            count += static_cast<std::uint32_t>(mark == wanted);
        return count;
    }

    /// Kept out of `add`, so that that is small enough to inline.
    GRIDTUNE_NOINLINE void enlist(Id id)
    {
        extend(m_marks, id + 1);
        m_list.push_back(id);
    }

    void dropAll()
    {
        for (const Id id : m_list)
            m_marks[id] = Mark::Unlisted;
        m_list.clear();
    }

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

    std::vector<Mark> m_marks;     ///< By id: the frame in which a listed object last changed.
    std::vector<Id> m_list;        ///< Those that changed in this frame or the one before.
    std::size_t m_carriedOver = 0; ///< How many the list had at the start of this frame.
    std::size_t m_count = 0; ///< Of the objects that changed in this frame, or with no list, of the edits.
    std::size_t m_most = 0;
    Mark m_thisFrame = Mark::EvenFrame;
    bool m_isListing = false;
};

} // namespace gridtune::detail
