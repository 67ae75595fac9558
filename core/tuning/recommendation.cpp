#include "core/tuning/recommendation.hpp"

#include <cmath>

namespace gridtune {
namespace {

using RowList = std::vector<const SweepRow*>;

/// A gain below this is noise. An estimate is the same every time, so it needs less of a margin than a clock.
double leastGainOf(const Sweep& sweep)
{
    return sweep.unit == Unit::Relative ? nearBestRatio : 1.15;
}

/// Whether `cost` is at most `ratio` times `other`. A program may report 0, or less.
bool isWithin(double cost, double ratio, double other)
{
    return cost - other <= (ratio - 1) * std::abs(other);
}

/// Its cost, or more if it falls behind with twice the objects. That scene is only a guess, so it weighs
/// less: to be 8 times slower there is as bad as being twice as slow now.
double scoreOf(const SweepRow& row, double bestCost)
{
    return row.busierRatio ? std::max(row.cost, bestCost * std::cbrt(*row.busierRatio)) : row.cost;
}

/// In steps along the axes. Both rows are of the range.
double stepsBetween(const Sweep& sweep, const SweepRow* a, const SweepRow* b)
{
    auto one = a - sweep.rows.data();
    auto other = b - sweep.rows.data();
    double steps = 0;
    for (auto axis = sweep.axes.rbegin(); axis != sweep.axes.rend(); ++axis) {
        const auto size = std::ssize(axis->values);
        steps = std::hypot(steps, one % size - other % size);
        one /= size;
        other /= size;
    }
    return steps;
}

/// Of the rows that score about the best and hold up about as well with more objects, the one nearest to all
/// that are near the best. An error of measurement, or a somewhat different scene, is least likely to unseat
/// it.
const SweepRow& safestOf(const Sweep& sweep, RowList rows, const RowList& nearBest, double bestCost)
{
    const auto keepNear = [&](double ratio, const auto& valueOf) {
        const double least = valueOf(*std::ranges::min_element(rows, {}, valueOf));
        std::erase_if(rows, [&](const SweepRow* row) {
            return valueOf(row) != least && !isWithin(valueOf(row), ratio, least);
        });
    };
    keepNear(std::sqrt(nearBestRatio), [&](const SweepRow* row) { return scoreOf(*row, bestCost); });
    keepNear(leastGainOf(sweep), [](const SweepRow* row) { return row->busierRatio.value_or(1); });
    return **std::ranges::min_element(rows, {}, [&](const SweepRow* row) {
        double distance = 0;
        for (const SweepRow* other : nearBest)
            distance += stepsBetween(sweep, row, other);
        return std::pair(distance, row->cost);
    });
}

/// `choices` are the eligible finalists of the range.
const SweepRow& choose(const Sweep& sweep, const SweepRow& current, bool isEligible, RowList choices,
                       const RowList& nearBest, double bestCost)
{
    if (choices.empty())
        return current;
    const SweepRow& safest = safestOf(sweep, choices, nearBest, bestCost);
    const double bar = scoreOf(safest, bestCost);
    if (!isEligible || !isWithin(scoreOf(current, bestCost), leastGainOf(sweep), bar))
        return safest;
    // No change within the noise is worth making, unless it misses less.
    std::erase_if(choices, [&](const SweepRow* row) {
        return row->misses().percent() >= current.misses().percent() ||
               !isWithin(scoreOf(*row, bestCost), nearBestRatio, bar);
    });
    return choices.empty() ? current : safestOf(sweep, choices, nearBest, bestCost);
}

std::vector<TuningOption> optionsOf(const Sweep& sweep, const Recommendation& recommendation)
{
    // Another structure is much work, and is estimated less surely than another setting.
    constexpr double leastGainOfTarget = 1.3;
    constexpr double leastMillisecondsSaved = 0.05; // Less is not worth any change of code.
    const SweepRow& current = recommendation.current;
    const SweepRow& best = recommendation.recommended;
    const auto isAllowed = [&](const Misses& own) { return own.percent() <= sweep.options.maxMissed; };
    const bool missesTooMany = current.works() && !isAllowed(current.misses());
    std::vector<TuningOption> options;
    if (best.setting != current.setting)
        options.push_back({.choice = {sweep.target ? std::string(sweep.target->name) : "", best.setting},
                           .cost = best.cost,
                           .measured = best.measured,
                           .misses = best.misses()});
    double bar = isAllowed(best.misses()) ? best.cost : HUGE_VAL;
    for (const OptionKind kind : {OptionKind::Upkeep, OptionKind::Target}) {
        const auto cheapest =
            std::ranges::find_if(recommendation.alternatives, [&](const TuningOption& option) {
                return option.kind == kind && isAllowed(option.misses);
            });
        const double leastGain = kind == OptionKind::Target ? leastGainOfTarget : leastGainOf(sweep);
        if (cheapest != recommendation.alternatives.end() && cheapest->cost * leastGain < bar &&
            (missesTooMany || (bar - cheapest->cost) * sweep.millisecondsPerUnit > leastMillisecondsSaved))
            bar = options.emplace_back(*cheapest).cost;
    }
    // A tree that stops missing collisions only by hardly splitting is no answer, when another structure is.
    if (missesTooMany && !options.empty() && options.back().kind == OptionKind::Target) {
        std::erase_if(options, [&](const TuningOption& option) {
            return option.kind != OptionKind::Target &&
                   (!isAllowed(option.misses) || option.cost > leastGainOf(sweep) * current.cost);
        });
    }
    return options;
}

} // namespace

Result<Recommendation> recommend(const Sweep& sweep, const Setting& current,
                                 std::vector<TuningOption> alternatives)
{
    const SweepRow& now = *sweep.find(current);
    const std::vector<std::size_t> eligible = sweep.eligibleRows(current);
    const auto best =
        std::ranges::find_if(eligible, [&](std::size_t index) { return sweep.rows[index].isFinalist; });
    if (best == eligible.end())
        return fail("no setting is left that works and that the implementation can be given");

    Recommendation recommendation{.current = now, .bestCost = sweep.rows[*best].cost};
    RowList choices;
    RowList nearBest;
    bool isEligible = false;
    for (const std::size_t index : eligible) {
        const SweepRow& row = sweep.rows[index];
        isEligible |= &row == &now;
        if (index >= sweep.range().size())
            continue;
        if (row.isFinalist)
            choices.push_back(&row);
        if (isWithin(row.cost, nearBestRatio, recommendation.bestCost))
            nearBest.push_back(&row);
    }
    std::ranges::sort(nearBest);
    std::ranges::transform(nearBest, std::back_inserter(recommendation.nearBest), &SweepRow::setting);
    recommendation.recommended = choose(sweep, now, isEligible, choices, nearBest, recommendation.bestCost);
    recommendation.keep = recommendation.recommended.setting == current && now.misses().missed == 0;
    std::ranges::stable_sort(alternatives, {}, &TuningOption::cost);
    recommendation.alternatives = std::move(alternatives);
    recommendation.options = optionsOf(sweep, recommendation);
    return recommendation;
}

} // namespace gridtune
