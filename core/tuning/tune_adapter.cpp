#include "core/tuning/tune_adapter.hpp"

#include "core/replay/language.hpp"
#include "core/tuning/adapter_cost.hpp"
#include "core/tuning/alternatives.hpp"
#include "core/tuning/drop_in_search.hpp"
#include "core/tuning/interleaved_timer.hpp"
#include "core/tuning/search.hpp"
#include "core/tuning/sweep_range.hpp"

namespace gridtune {
namespace {

/// The best setting under another upkeep. It is timed beside the baseline and checked in more frames only if
/// it may be a gain.
Result<TuningOption> adapterWithUpkeep(const Adapter& adapter, const Setting& start, const Sweep& sweep,
                                       const SweepRow& baseline, AdapterCost& source,
                                       const SceneSampler& sampler, const Monitor& monitor)
{
    const double toBeat = source.known().bestSurveyCost();
    AdapterCost brief(adapter, sampler, sweep.options.maxMissed, Effort::Brief, toBeat);
    auto best = bestSettingOf(brief, nullptr, adapter.parameters(), start, sweep.options, sampler, monitor);
    const auto cost = best.and_then([&](const SweepRow& row) {
        return brief.mayGain() ? costBeside(baseline, row.setting, source, finalPassesOf(source), monitor)
                               : baseline.cost * row.cost / toBeat;
    });
    if (!cost)
        return fail(cost.error());
    best->cost = *cost;
    if (const auto checked =
            *cost < baseline.cost ? source.checkMisses(std::array{&*best}, monitor) : Result<>();
        !checked)
        return fail(checked.error());
    // A `remove` that leaves objects behind is quick, and misses nothing.
    const auto isNew = [&](const std::string& warning) {
        return std::ranges::count(baseline.warnings, warning) == 0;
    };
    if (!best->works() || std::ranges::any_of(best->warnings, isNew))
        return fail("the code does not work under that upkeep");
    return TuningOption{OptionKind::Upkeep, {.setting = best->setting}, best->cost, true, best->misses()};
}

/// Code that fails under another upkeep is no option.
std::vector<TuningOption> otherUpkeepsOf(const Adapter& adapter, const Sweep& sweep, const SweepRow& baseline,
                                         AdapterCost& source, const SceneSampler& sampler,
                                         const Monitor& monitor)
{
    std::vector<TuningOption> options;
    for (const Setting& start : otherUpkeeps(sweep, baseline.setting)) {
        const auto option = adapterWithUpkeep(adapter, start, sweep, baseline, source, sampler, monitor);
        if (option && std::isfinite(option->cost))
            options.push_back(*option);
    }
    return options;
}

Result<Tuning> sweepAdapter(const Adapter& adapter, const Setting& current, const SceneSampler& sampler,
                            const TuneOptions& options, const Monitor& monitor)
{
    auto sweep = planSweep(nullptr, adapter.parameters(), current, options, &sampler);
    if (!sweep)
        return fail(sweep.error());
    sweep->code = {adapter.name(), adapter.runtime(), std::string(languageOf(adapter.source()).value()->name),
                   adapter.source().dropIn, sampler.playback().scene().dimensions()};
    sweep->frameCount = sampler.playback().frameCount();
    sweep->frameLoads = sampler.loads();

    AdapterCost source(adapter, sampler, options.maxMissed);
    std::optional<DropInSearch> dropIns;
    Result<> surveyed;
    runSideBySide(
        monitor, [&](const Monitor& own) { surveyed = startSearch(source, *sweep, current, own); },
        [&](const Monitor& own) {
            if (options.wantsAlternatives)
                dropIns.emplace(adapter, sampler, options.objective, own);
        });
    const auto first =
        surveyed.and_then([&] { return finishSearch(source, *sweep, current, monitor); }).and_then([&] {
            return recommend(*sweep, current);
        });
    if (const Error* failure = source.known().failureOf(current); failure || !first)
        return fail(failure ? *failure : first.error());
    if (!dropIns)
        return conclude(std::move(*sweep), current, {});

    // An upkeep is timed in turns with the baseline, so sharing the machine does not change its ratio.
    const SweepRow& best = first->recommended;
    std::vector<TuningOption> alternatives;
    std::vector<TuningOption> upkeeps;
    runSideBySide(
        monitor.inPhase(SweepPhase::Comparing),
        [&](const Monitor& own) { alternatives = dropIns->finish(own); },
        [&](const Monitor& own) { upkeeps = otherUpkeepsOf(adapter, *sweep, best, source, sampler, own); });
    std::ranges::move(upkeeps, std::back_inserter(alternatives));
    sweep->code->notes = dropIns->failures();
    return monitor.check().and_then(
        [&] { return conclude(std::move(*sweep), current, std::move(alternatives)); });
}

} // namespace

Result<Tuning> tuneAdapter(const Adapter& adapter, const Setting& current, const SceneSnapshot& scene,
                           const TuneOptions& options, const Monitor& monitor)
{
    const Playback playback(scene);
    return SceneSampler::of(playback, options.objective, monitor).and_then([&](const SceneSampler& sampler) {
        return sweepAdapter(adapter, current, sampler, options, monitor);
    });
}

Result<Tuning> retuneAdapter(const Adapter& adapter, const Setting& current, const SceneSnapshot& scene,
                             Tuning tuning, const Monitor& monitor)
{
    const Playback playback(scene);
    Sweep& sweep = tuning.sweep;
    Recommendation& before = tuning.recommendation;
    return SceneSampler::of(playback, sweep.frameLoads, sweep.options.objective)
        .and_then([&](const SceneSampler& sampler) {
            AdapterCost source(adapter, sampler, sweep.options.maxMissed);
            for (const SweepRow& row : sweep.rows) {
                if (row.works())
                    source.know(row);
            }
            return addToSearch(source, sweep, current, before.recommended.setting, monitor).and_then([&] {
                return conclude(std::move(sweep), current, std::move(before.alternatives));
            });
        });
}

} // namespace gridtune
