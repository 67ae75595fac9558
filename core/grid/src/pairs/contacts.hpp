#pragma once

#include "pair_difference.hpp"
#include "still_pairs.hpp"

#include <utility>

namespace gridtune::detail {

/// Reports the pairs that began and ended since its last report.
///
/// `StillPairs` keeps the pairs of that report. Those that it recalls have not changed, so only the stale
/// ones are compared with what the search found.
class Contacts {
public:
    /// Every id is below `idCount`.
    void noteRemoved(Id id, std::size_t idCount)
    {
        if (m_isAllRemoved)
            return;
        extend(m_isRemoved, idCount);
        if (std::exchange(m_isRemoved[id], 1) == 0)
            m_removed.push_back(id);
    }

    void noteAllRemoved() { m_isAllRemoved = true; }

    /// Call it before a search that makes no report, since `still` then drops the pairs of the last one.
    void holdPairs(const StillPairs& still)
    {
        if (!std::exchange(m_holdsPairs, true))
            m_heldPairs.assign(still.last().begin(), still.last().end());
    }

    /// Call it after a complete search, and then have `still` keep the pairs. `changes` must be empty.
    void report(StillPairs& still, std::span<const Pair> pairs, PairChanges& changes)
    {
        const std::span<Pair> before = m_holdsPairs ? m_heldPairs : still.stale();
        const std::span<const Pair> after = m_holdsPairs ? pairs : pairs.subspan(still.recalledCount());
        if (m_isAllRemoved) {
            changes.ended.assign(before.begin(), before.end());
            changes.began.assign(after.begin(), after.end());
        } else {
            endPairsOfRemoved(before, changes.ended);
            m_difference.run(before, after, changes);
        }
        for (const Id id : m_removed)
            m_isRemoved[id] = 0;
        m_removed.clear();
        m_isAllRemoved = false;
        m_holdsPairs = false;
    }

private:
    /// Strikes them out, so that the same pair of a new object with the same id begins.
    void endPairsOfRemoved(std::span<Pair> before, std::vector<Pair>& ended) const
    {
        if (m_removed.empty())
            return;
        const std::span isRemoved(m_isRemoved);
        for (Pair& pair : before) {
            if ((isRemoved[pair.a] | isRemoved[pair.b]) != 0)
                ended.push_back(std::exchange(pair, PairDifference::struckOut));
        }
    }

    PairDifference m_difference;
    std::vector<std::uint8_t> m_isRemoved; ///< By id, since the last report.
    std::vector<Id> m_removed;
    std::vector<Pair> m_heldPairs;
    bool m_holdsPairs = true;   ///< If not, the pairs of the last report are those that `StillPairs` keeps.
    bool m_isAllRemoved = true; ///< So at first, which spares a grid that makes no report from noting any.
};

} // namespace gridtune::detail
