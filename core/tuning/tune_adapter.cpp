#include "core/tuning/tune_adapter.hpp"

#include "core/tuning/adapter_cost.hpp"
#include "core/tuning/alternatives.hpp"
#include "core/tuning/answer_check.hpp"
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
    AdapterCost brief(adapter, sampler, sweep.options.maxMissed, baseline.cost);
    auto best = bestSettingOf(brief, nullptr, adapter.parameters(), start, sweep.options, sampler, monitor);
    if (!best)
        return fail(best.error());
    if (brief.mayGain()) {
        const auto checked = costBeside(baseline, best->setting, source, monitor).and_then([&](double cost) {
            best->cost = cost;
            return cost < baseline.cost ? source.checkMisses(std::array{&*best}, monitor) : Result<>();
        });
        if (!checked || !best->works())
            return fail(checked ? Error{best->problem} : checked.error());
    }
    return TuningOption{OptionKind::Upkeep, {.setting = best->setting}, best->cost, true, best->misses()};
}

Result<Tuning> concludeAdapter(Sweep sweep, const Setting& current, std::vector<TuningOption> alternatives,
                               const SceneSampler& sampler)
{
    return recommend(sweep, current, std::move(alternatives)).map([&](Recommendation&& recommendation) {
        sweep.code->framesChecked =
            static_cast<int>(framesToCheck(sampler, recommendation.recommended.cost).size());
        return Tuning{std::move(sweep), std::move(recommendation)};
    });
}

Result<Tuning> sweepAdapter(const Adapter& adapter, const Setting& current, const SceneSampler& sampler,
                            const TuneOptions& options, const Monitor& monitor)
{
    auto sweep = planSweep(nullptr, adapter.parameters(), current, options, &sampler);
    if (!sweep)
        return fail(sweep.error());
    sweep->code = {adapter.name(), adapter.runtime()};
    sweep->frameCount = sampler.playback().frameCount();
    sweep->frameLoads = sampler.loads();

    AdapterCost source(adapter, sampler, options.maxMissed);
    const auto first =
        search(source, *sweep, current, monitor).and_then([&] { return recommend(*sweep, current); });
    if (const Error* failure = source.failureOf(current); failure || !first)
        return fail(failure ? *failure : first.error());

    std::vector<TuningOption> alternatives;
    for (const Setting& start : otherUpkeeps(*sweep, first->recommended.setting)) {
        if (!options.wantsAlternatives)
            break;
        // Code that fails under the other upkeep is no option.
        const auto option = adapterWithUpkeep(adapter, start, *sweep, first->recommended, source, sampler,
                                              monitor.inPhase(SweepPhase::Comparing));
        if (option && std::isfinite(option->cost))
            alternatives.push_back(*option);
    }
    return monitor.check().and_then(
        [&] { return concludeAdapter(std::move(*sweep), current, std::move(alternatives), sampler); });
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
            source.know(before.recommended);
            if (const SweepRow* row = sweep.find(current); row && row->works())
                source.know(*row);
            return addToSearch(source, sweep, current, before.recommended.setting, monitor).and_then([&] {
                return concludeAdapter(std::move(sweep), current, std::move(before.alternatives), sampler);
            });
        });
}

} // namespace gridtune
