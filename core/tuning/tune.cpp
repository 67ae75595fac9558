#include "core/tuning/tune.hpp"

#include "core/tuning/alternatives.hpp"
#include "core/tuning/search.hpp"
#include "core/tuning/sweep_range.hpp"

namespace gridtune {
namespace {

/// Estimates are given as multiples of the best that may be recommended.
void makeRelative(Sweep& sweep, std::span<TuningOption> alternatives, double bestCost)
{
    sweep.millisecondsPerUnit = bestCost;
    for (SweepRow& row : sweep.rows)
        row.cost /= bestCost;
    for (TuningOption& option : alternatives)
        option.cost /= bestCost;
}

Result<Tuning> tuneSampled(const SceneSampler& sampler, const TuneOptions& options, const Monitor& monitor)
{
    const TargetChoice& choice = sampler.playback().scene().grid;
    const TargetKind& kind = kindOf(choice);
    const Setting current = settingOf(choice);
    auto sweep = planSweep(&kind, kind.parameters, current, options, &sampler);
    if (!sweep)
        return fail(sweep.error());
    sweep->frameCount = sampler.playback().frameCount();
    sweep->frameLoads = sampler.loads();

    const auto source = makeCostSource({sampler, kind, *kind.weights}, options.maxMissed, Effort::Full);
    const auto first =
        search(*source, *sweep, current, monitor).and_then([&] { return recommend(*sweep, current); });
    if (!first)
        return fail(first.error());
    auto alternatives = options.wantsAlternatives
                            ? alternativesTo(*sweep, first->recommended, *source, sampler, monitor)
                            : std::vector<TuningOption>();
    if (!alternatives)
        return fail(alternatives.error());
    if (sweep->unit == Unit::Relative)
        makeRelative(*sweep, *alternatives, first->bestCost);
    return conclude(std::move(*sweep), current, std::move(*alternatives));
}

bool areParametersOf(const TargetKind& kind, Parameters parameters)
{
    return std::ranges::equal(parameters, kind.parameters, {}, &Parameter::name, &Parameter::name);
}

Result<Tuning> sweepProgram(const UserProgram& program, const SceneSampler* sampler,
                            const TuneOptions& options, const Monitor& monitor)
{
    const TargetKind* kind = sampler ? &kindOf(sampler->playback().scene().grid) : nullptr;
    const auto source = makeProgramCost(
        program, sampler ? std::optional(WorkCounter(*sampler, *kind, *kind->weights)) : std::nullopt);
    return planSweep(kind, program.parameters, program.current, options, sampler)
        .and_then([&](Sweep&& sweep) {
            sweep.frameCount = sampler ? sampler->playback().frameCount() : 0;
            return search(*source, sweep, program.current, monitor).and_then([&] {
                return conclude(std::move(sweep), program.current, {});
            });
        });
}

} // namespace

Result<Tuning> conclude(Sweep sweep, const Setting& current, std::vector<TuningOption> alternatives)
{
    return recommend(sweep, current, std::move(alternatives)).map([&](Recommendation&& recommendation) {
        return Tuning{std::move(sweep), std::move(recommendation)};
    });
}

Result<Tuning> tune(const SceneSnapshot& scene, const TuneOptions& options, const Monitor& monitor)
{
    const Playback playback(scene);
    return SceneSampler::of(playback, options.objective, monitor).and_then([&](const SceneSampler& sampler) {
        return tuneSampled(sampler, options, monitor);
    });
}

Result<Tuning> retune(const SceneSnapshot& scene, Tuning tuning, const Monitor& monitor)
{
    const Playback playback(scene);
    const Setting current = settingOf(scene->grid);
    Sweep& sweep = tuning.sweep;
    return SceneSampler::of(playback, sweep.frameLoads, sweep.options.objective)
        .and_then([&](const SceneSampler& sampler) {
            const auto source = makeCostSource({sampler, *sweep.target, *sweep.target->weights},
                                               sweep.options.maxMissed, Effort::Full);
            return addToSearch(*source, sweep, current, tuning.recommendation.recommended.setting, monitor);
        })
        .and_then([&] {
            return conclude(std::move(sweep), current, std::move(tuning.recommendation.alternatives));
        });
}

Result<Tuning> tuneProgram(const UserProgram& program, const SceneSnapshot& scene, const TuneOptions& options,
                           const Monitor& monitor)
{
    if (!scene || !areParametersOf(kindOf(scene->grid), program.parameters))
        return sweepProgram(program, nullptr, options, monitor);
    const Playback playback(scene);
    return SceneSampler::of(playback, options.objective, monitor).and_then([&](const SceneSampler& sampler) {
        return sweepProgram(program, &sampler, options, monitor);
    });
}

Result<std::vector<TuningOption>> bestOfEachTarget(const SceneSnapshot& scene, const TuneOptions& options,
                                                   const Monitor& monitor)
{
    const Playback playback(scene);
    const auto sampler = SceneSampler::of(playback, options.objective, monitor);
    if (!sampler)
        return fail(sampler.error());
    const TuneOptions own{.objective = options.objective, .maxMissed = options.maxMissed};
    std::vector<TuningOption> bests;
    for (const TargetKind& kind : targetKinds()) {
        if (scene->dimensions() > kind.mostDimensions)
            continue;
        if (const auto best = bestSettingOf({*sampler, kind, *kind.weights}, completed(kind.parameters, {}),
                                            own, monitor.inPhase(SweepPhase::Comparing)))
            bests.push_back({OptionKind::Target,
                             {std::string(kind.name), best->setting},
                             best->cost,
                             best->measured,
                             best->misses()});
    }
    return monitor.check().map([&] { return std::move(bests); });
}

} // namespace gridtune
