#include "core/tuning/recommendation.hpp"

#include "core/tuning/standings.hpp"

namespace gridtune {
namespace {

/// Another structure is much work, and is estimated less surely than another setting.
constexpr double leastGainOfTarget = 1.3;
/// Less is not worth any change of code.
constexpr double leastMillisecondsSaved = 0.05;

std::vector<TuningOption> optionsOf(const Sweep& sweep, const Recommendation& recommendation)
{
    const SweepRow& current = recommendation.current;
    const SweepRow& best = recommendation.recommended;
    const auto isAllowed = [&](const Misses& misses) { return misses.percent() <= sweep.options.maxMissed; };
    const auto cheapestOf = [&](OptionKind kind) -> const TuningOption* {
        const auto found = std::ranges::find_if(recommendation.alternatives, [&](const TuningOption& option) {
            return option.kind == kind && isAllowed(option.misses);
        });
        return found == recommendation.alternatives.end() ? nullptr : &*found;
    };

    // A tree that stops missing collisions only by hardly splitting is no answer, when another structure is.
    const OptionKind otherStructure = sweep.code ? OptionKind::DropIn : OptionKind::Target;
    if (const TuningOption* other = cheapestOf(otherStructure);
        other && current.works() && !isAllowed(current.misses())) {
        const bool isSlower = !isWithin(best.cost, leastGainOf(sweep), current.cost);
        if (!isAllowed(best.misses()) || (isSlower && other->cost < leastGainOfTarget * best.cost))
            return {*other};
    }
    std::vector<TuningOption> options;
    if (best.setting != current.setting)
        options.push_back({.choice = {sweep.target ? std::string(sweep.target->name) : "", best.setting},
                           .cost = best.cost,
                           .measured = best.measured,
                           .misses = best.misses()});
    double bar = best.cost;
    for (const OptionKind kind : {OptionKind::Upkeep, otherStructure}) {
        const TuningOption* option = cheapestOf(kind);
        const double leastGain = kind == otherStructure ? leastGainOfTarget : leastGainOf(sweep);
        if (option && option->cost * leastGain < bar &&
            (bar - option->cost) * sweep.millisecondsPerUnit > leastMillisecondsSaved)
            bar = options.emplace_back(*option).cost;
    }
    return options;
}

} // namespace

Result<Recommendation> recommend(const Sweep& sweep, const Setting& current,
                                 std::vector<TuningOption> alternatives)
{
    return Standings::of(sweep, current).map([&](const Standings& standings) {
        Recommendation recommendation{.current = *sweep.find(current),
                                      .recommended = standings.recommended(),
                                      .bestCost = standings.bestCost()};
        recommendation.keep =
            recommendation.recommended.setting == current && recommendation.current.misses().missed == 0;
        std::ranges::transform(standings.nearBest(), std::back_inserter(recommendation.nearBest),
                               &SweepRow::setting);
        std::ranges::stable_sort(alternatives, {}, &TuningOption::cost);
        recommendation.alternatives = std::move(alternatives);
        recommendation.options = optionsOf(sweep, recommendation);
        return recommendation;
    });
}

} // namespace gridtune
