#include "core/tuning/recommendation.hpp"

#include "core/tuning/standings.hpp"

#include <cmath>

namespace gridtune {
namespace {

/// Another structure is much work, and is estimated less surely than another setting.
constexpr double leastGainOfTarget = 1.3;
/// Less is not worth any change of code.
constexpr double leastMillisecondsSaved = 0.05;

/// In the scene where the change saves the most.
double millisecondsSaved(const Sweep& sweep, const TuningOption& before, const TuningOption& after)
{
    double most = 0;
    for (std::size_t scene = 0; scene < sweep.parts().size(); ++scene) {
        const double saved = costIn(sweep, before, scene) - costIn(sweep, after, scene);
        most = std::max(most, saved * sweep.parts()[scene].millisecondsPerUnit);
    }
    return most;
}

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
    TuningOption bar = optionOf(OptionKind::Setting, sweep.target ? sweep.target->name : "", best);
    if (best.setting != current.setting)
        options.push_back(bar);
    for (const OptionKind kind : {OptionKind::Upkeep, otherStructure}) {
        const TuningOption* option = cheapestOf(kind);
        const double leastGain = kind == otherStructure ? leastGainOfTarget : leastGainOf(sweep);
        if (option && option->cost * leastGain < bar.cost &&
            millisecondsSaved(sweep, bar, *option) > leastMillisecondsSaved)
            bar = options.emplace_back(*option);
    }
    return options;
}

} // namespace

TuningOption optionOf(OptionKind kind, std::string_view target, const SweepRow& row)
{
    return {kind,
            {std::string(target), row.setting},
            row.works() ? row.cost : HUGE_VAL,
            row.measured,
            row.misses(),
            row.sceneRatios};
}

double costIn(const Sweep& sweep, const TuningOption& option, std::size_t scene)
{
    return sweep.isJoint() ? option.sceneRatios[scene] * sweep.scenes[scene].ownBest.cost : option.cost;
}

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
