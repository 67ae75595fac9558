#pragma once

#include "changed_ids.hpp"

#include <gridtune/grid.hpp>

#include <algorithm>

namespace gridtune::detail {

/// Remembers the pairs of the last search, so that the next can leave out those that stand still.
///
/// An object is awake if it has changed since then, and a search finds the pairs that have an awake object.
class StillPairs {
public:
    ChangedIds& changed() { return m_changed; }

    /// Has the next search find every pair. `last` does not change.
    void wakeAll() { m_changed.stopListing(); }

    bool isAllAwake() const { return !m_changed.isListing(); }
    /// Only during a search in which not all are awake.
    bool isAwake(Id id) const { return m_changed.contains(id); }

    /// The pairs of the last complete search, if they were kept.
    std::span<const Pair> last() const { return m_pairs; }
    /// After `recall`: how many of them it returned.
    std::size_t recalledCount() const { return m_stillCount; }
    /// After `recall`: the rest of them. `keep` replaces these, so just before it they may be overwritten.
    std::span<Pair> stale() { return std::span(m_pairs).subspan(m_stillCount); }

    /// Before a search: the pairs that it must leave out. Every id is below `idCount`.
    std::span<const Pair> recall(std::size_t idCount)
    {
        m_stillCount = isAllAwake() ? 0 : putStillFirst(m_changed.closeFrame(idCount));
        return last().first(m_stillCount);
    }

    /// Whether the next search is likely to gain from the pairs of this one.
    bool isWorthKeeping(std::size_t pairs, std::size_t objects) const
    {
        return !m_changed.areMany() && pairs <= mostPairsEach * objects;
    }

    /// After a complete search, with the pairs that it added to those recalled.
    void keep(std::span<const Pair> found, std::size_t objects)
    {
        const std::size_t count = m_stillCount + found.size();
        m_pairs.resize(m_stillCount);
        if (count > m_pairs.capacity())
            m_pairs.reserve(count + count / 16 + 32);
        m_pairs.insert(m_pairs.end(), found.begin(), found.end());
        if (isAllAwake())
            m_stillCount = count;
        openFrame(objects);
    }

    /// After a complete search, instead of `keep`.
    void discard(std::size_t objects)
    {
        m_pairs.clear();
        openFrame(objects);
        wakeAll();
    }

private:
    /// A pile of objects is not worth holding twice. Touching cubes have 13 pairs each.
    static constexpr std::size_t mostPairsEach = 16;

    /// Counts the still pairs. While the same objects move, they are in front already.
    std::size_t putStillFirst(ChangedIds::Turnover turnover)
    {
        Pair* const pairs = m_pairs.data();
        Pair* const first = pairs + (turnover.someWoke ? 0 : m_stillCount);
        Pair* const end = pairs + (turnover.someStopped ? m_pairs.size() : m_stillCount);
        const auto isStill = [&](Pair pair) { return !isAwake(pair.a) && !isAwake(pair.b); };
        return std::partition(first, end, isStill) - pairs;
    }

    /// Sorting the still from the moving pays only if most are still.
    void openFrame(std::size_t objects) { m_changed.openFrame(objects / 2); }

    ChangedIds m_changed;
    std::vector<Pair> m_pairs;
    std::size_t m_stillCount = 0; ///< The pairs before this place had no listed object, and the rest had one.
};

} // namespace gridtune::detail
