#include "core/tuning/tune.hpp"

#include "core/tuning/alternatives.hpp"
#include "core/tuning/joint_search.hpp"
#include "core/tuning/sweep_range.hpp"

namespace gridtune {
namespace {

void divideCosts(Sweep& sweep, double milliseconds)
{
    sweep.millisecondsPerUnit = milliseconds;
    sweep.ownBest.cost /= milliseconds;
    for (SweepRow& row : sweep.rows)
        row.cost /= milliseconds;
}

/// Estimates are given as multiples of the best that may be recommended. Joint costs are such multiples
/// already.
void makeRelative(Sweep& sweep, std::span<TuningOption> alternatives, double bestCost)
{
    for (Sweep& part : sweep.scenes)
        divideCosts(part, part.ownBest.cost);
    if (sweep.isJoint())
        return;
    divideCosts(sweep, bestCost);
    for (TuningOption& option : alternatives)
        option.cost /= bestCost;
}

Result<Tuning> sweepTarget(const Workload& workload, const TuneOptions& options, const Monitor& monitor)
{
    const TargetChoice& choice = workload.firstScene().grid;
    const TargetKind& kind = kindOf(choice);
    const Setting current = settingOf(choice);
    auto sweep = planSweep(&kind, kind.parameters, current, options, workload);
    if (!sweep)
        return fail(sweep.error());

    const CostSources sources = costSourcesOf(workload, kind, *kind.weights, options.maxMissed, Effort::Full);
    const auto first =
        search(sources, *sweep, current, monitor).and_then([&] { return recommend(*sweep, current); });
    if (!first)
        return fail(first.error());
    auto alternatives = options.wantsAlternatives
                            ? alternativesTo(*sweep, first->recommended.setting, sources, workload, monitor)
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

Result<Tuning> sweepProgram(const UserProgram& program, const Workload& workload, const TuneOptions& options,
                            const Monitor& monitor)
{
    const TargetKind* kind = workload.samplers().empty() ? nullptr : &kindOf(workload.firstScene().grid);
    CostSources sources;
    for (const std::string& file : workload.names()) {
        std::optional<WorkCounter> counter;
        if (kind)
            counter.emplace(workload.samplers()[sources.size()], *kind, *kind->weights);
        sources.push_back(makeProgramCost(program, file, std::move(counter)));
    }
    return planSweep(kind, program.parameters, program.current, options, workload)
        .and_then([&](Sweep&& sweep) {
            return search(sources, sweep, program.current, monitor).and_then([&] {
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

Result<Tuning> tune(const TunedScenes& scenes, const TuneOptions& options, const Monitor& monitor)
{
    return Workload::of(scenes, options.objective, monitor).and_then([&](const Workload& workload) {
        return sweepTarget(workload, options, monitor);
    });
}

Result<Tuning> retune(const TunedScenes& scenes, Tuning tuning, const Monitor& monitor)
{
    const Setting current = settingOf(scenes.front().scene->grid);
    Sweep& sweep = tuning.sweep;
    return Workload::of(scenes, sweep)
        .and_then([&](const Workload& workload) {
            const CostSources sources = costSourcesOf(workload, *sweep.target, *sweep.target->weights,
                                                      sweep.options.maxMissed, Effort::Full);
            return addToSearch(sources, sweep, current, tuning.recommendation.recommended.setting, monitor);
        })
        .and_then([&] {
            return conclude(std::move(sweep), current, std::move(tuning.recommendation.alternatives));
        });
}

Result<Tuning> tuneProgram(const UserProgram& program, const TunedScenes& scenes, const TuneOptions& options,
                           const Monitor& monitor)
{
    const SceneSnapshot& first = scenes.front().scene;
    if (!first || !areParametersOf(kindOf(first->grid), program.parameters))
        return sweepProgram(program, Workload::unplayed(scenes), options, monitor);
    return Workload::of(scenes, options.objective, monitor).and_then([&](const Workload& workload) {
        return sweepProgram(program, workload, options, monitor);
    });
}

Result<std::vector<TuningOption>> bestOfEachTarget(const TunedScenes& scenes, const TuneOptions& options,
                                                   const Monitor& monitor)
{
    const auto workload = Workload::of(scenes, options.objective, monitor);
    if (!workload)
        return fail(workload.error());
    const TuneOptions own{.objective = options.objective, .maxMissed = options.maxMissed};
    std::vector<TuningOption> bests;
    for (const TargetKind& kind : targetKinds()) {
        if (workload->firstScene().dimensions() > kind.mostDimensions)
            continue;
        const auto rows = bestSettingOf(kind, *kind.weights, completed(kind.parameters, {}), own, *workload,
                                        monitor.inPhase(SweepPhase::Comparing));
        if (!rows)
            continue;
        bests.push_back(
            optionOf(OptionKind::Target, kind.name, std::ranges::max(*rows, {}, &SweepRow::cost)));
        for (const SweepRow& row : *rows)
            bests.back().misses = std::ranges::max(bests.back().misses, row.misses(), {}, &Misses::percent);
    }
    return monitor.check().map([&] { return std::move(bests); });
}

} // namespace gridtune
