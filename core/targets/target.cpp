#include "core/targets/target.hpp"

namespace gridtune {

Result<Tally> FrameCounter::count(const Setting& setting, CostBudget budget)
{
    for (const auto& [tally, isSharedBy] : m_outcomes) {
        // A count that was given up says nothing under a larger budget.
        if ((!tally || !tally->isOverBudget || budget.isSpent(tally->work)) && isSharedBy(setting))
            return tally;
    }
    Outcome outcome = countAfresh(setting, budget);
    if (outcome.isSharedBy)
        m_outcomes.push_back(outcome);
    return std::move(outcome.tally);
}

} // namespace gridtune
