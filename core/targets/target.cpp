#include "core/targets/target.hpp"

namespace gridtune {

Result<Tally> FrameCounter::count(const Setting& setting, Budget budget)
{
    for (const auto& [tally, isSharedBy] : m_outcomes) {
        // A count that was given up says nothing under a larger budget.
        if ((!tally || !tally->isOverBudget || budget.isSpent(tally->work)) && isSharedBy(setting))
            return tally;
    }
    Outcome outcome = countAfresh(setting, budget);
    return outcome.isSharedBy ? m_outcomes.emplace_back(std::move(outcome)).tally : outcome.tally;
}

} // namespace gridtune
