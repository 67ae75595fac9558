#include "core/tuning/standings.hpp"

#include <cmath>
#include <numeric>

namespace gridtune {
namespace {

/// In steps along the axes. Both rows are of the range.
double stepsBetween(const Sweep& sweep, const SweepRow* a, const SweepRow* b)
{
    auto one = a - sweep.rows.data();
    auto other = b - sweep.rows.data();
    double steps = 0;
    auto stride = std::ssize(sweep.range());
    for (const SweepAxis& axis : sweep.axes) {
        stride /= std::ssize(axis.values);
        const std::ptrdiff_t apart = one / stride - other / stride;
        steps = std::hypot(steps, apart);
        one %= stride;
        other %= stride;
    }
    return steps;
}

} // namespace

double leastGainOf(const Sweep& sweep)
{
    return sweep.unit == Unit::Reported ? 1.15 : nearBestRatio;
}

bool isWithin(double cost, double ratio, double other)
{
    return cost == other || cost - other <= (ratio - 1) * std::abs(other);
}

Result<Standings> Standings::of(const Sweep& sweep, const Setting& current)
{
    const std::vector<std::size_t> eligible = sweep.eligibleRows(current);
    const auto best =
        std::ranges::find_if(eligible, [&](std::size_t index) { return sweep.rows[index].isFinalist; });
    if (best == eligible.end())
        return fail("no setting is left that works and that the implementation can be given");

    Standings standings(sweep, *sweep.find(current));
    standings.m_best = &sweep.rows[*best];
    for (const std::size_t index : eligible) {
        const SweepRow& row = sweep.rows[index];
        standings.m_isCurrentEligible |= &row == standings.m_current;
        if (index >= sweep.range().size())
            continue;
        if (row.isFinalist)
            standings.m_choices.push_back(&row);
        if (isWithin(row.cost, nearBestRatio, standings.bestCost()))
            standings.m_nearBest.push_back(&row);
    }
    std::ranges::sort(standings.m_nearBest);
    return standings;
}

/// Its cost, or more if it falls behind with twice the objects. That scene is only a guess, so it weighs
/// less: to be 8 times slower there is as bad as being twice as slow now. Several scenes are the
/// user's own account of how the game varies, so beside them the guess only breaks ties.
double Standings::scoreOf(const SweepRow* row) const
{
    if (!row->busierRatio || m_sweep->isJoint())
        return row->cost;
    return std::max(row->cost, bestCost() * std::cbrt(*row->busierRatio));
}

/// Of the rows that score about the best and hold up about as well with more objects, the one nearest to all
/// that are near the best. An error of measurement, or a somewhat different scene, is least likely to unseat
/// it.
const SweepRow& Standings::safestOf(Rows rows) const
{
    if (rows.empty())
        return *m_current;
    const auto keepNear = [&](double ratio, const auto& valueOf) {
        const double least = valueOf(*std::ranges::min_element(rows, {}, valueOf));
        std::erase_if(rows, [&](const SweepRow* row) { return !isWithin(valueOf(row), ratio, least); });
    };
    keepNear(std::sqrt(nearBestRatio), [&](const SweepRow* row) { return scoreOf(row); });
    // The worst scene may not tell apart settings that differ much in the others.
    keepNear(std::sqrt(nearBestRatio), [](const SweepRow* row) {
        return std::reduce(row->sceneRatios.begin(), row->sceneRatios.end());
    });
    keepNear(leastGainOf(*m_sweep), [](const SweepRow* row) { return row->busierRatio.value_or(1); });
    return **std::ranges::min_element(rows, {}, [&](const SweepRow* row) {
        double distance = 0;
        for (const SweepRow* other : m_nearBest)
            distance += stepsBetween(*m_sweep, row, other);
        return std::pair(distance, row->cost);
    });
}

const SweepRow& Standings::recommended() const
{
    const SweepRow& best = safest();
    const double toMatch = m_sweep->isJoint() ? bestCost() : scoreOf(&best);
    if (!m_isCurrentEligible || !isWithin(scoreOf(m_current), leastGainOf(*m_sweep), toMatch))
        return best;
    // No change within the noise is worth making, unless it misses less.
    Rows better = m_choices;
    std::erase_if(better, [&](const SweepRow* row) {
        return row->misses().percent() >= m_current->misses().percent() ||
               !isWithin(scoreOf(row), nearBestRatio, toMatch);
    });
    return safestOf(std::move(better));
}

} // namespace gridtune
