#include "core/tuning/alternatives.hpp"

#include "core/tuning/interleaved_timer.hpp"
#include "core/tuning/joint_rows.hpp"
#include "core/tuning/joint_search.hpp"
#include "core/tuning/standings.hpp"
#include "core/tuning/sweep_range.hpp"

namespace gridtune {
namespace {

/// Null if the cost of `kind` cannot be compared with one in that runtime.
const Weights* weightsIn(Runtime runtime, const TargetKind& kind)
{
    if (runtime == Runtime::Library)
        return nullptr;
    if (runtime == kind.runtime)
        return kind.weights;
    return runtime == Runtime::JavaScript ? kind.javascriptWeights : nullptr;
}

class AlternativeFinder {
public:
    AlternativeFinder(const Sweep& sweep, const Workload& workload, const Monitor& monitor)
        : m_sweep(sweep), m_workload(workload), m_monitor(monitor.inPhase(SweepPhase::Comparing))
    {
    }

    Result<TuningOption> withUpkeep(const Setting& start, const Setting& baseline,
                                    const CostSources& sources) const
    {
        const TargetKind& kind = *m_sweep.target;
        const auto costIn = [&](std::size_t scene, const Setting& setting) {
            CostSource& source = *sources[scene];
            return costBeside(*m_sweep.parts()[scene].find(baseline), setting, source, finalPassesOf(source),
                              m_monitor);
        };
        return optionAt(bestSettingOf(kind, *kind.weights, start, m_sweep.options, m_workload, m_monitor),
                        OptionKind::Upkeep, kind, costIn);
    }

    /// At the better of its upkeeps.
    Result<TuningOption> withTarget(const TargetKind& kind, const Weights& weights) const
    {
        const TuneOptions options{.objective = m_sweep.options.objective};
        const Setting start = completed(kind.parameters, {});
        auto best = bestSettingOf(kind, weights, start, options, m_workload, m_monitor);
        if (best && start.find(upkeepName) && m_workload.showsMotion()) {
            auto updating = bestSettingOf(kind, weights, start.with(upkeepName, updateWord), options,
                                          m_workload, m_monitor);
            if (updating &&
                jointRowOf(m_sweep, *updating).cost * nearBestRatio < jointRowOf(m_sweep, *best).cost)
                best = std::move(updating);
        }
        const auto costIn = [&](std::size_t scene, const Setting& setting) {
            return makeEstimatedCost({m_workload.samplers()[scene], kind, weights}, 0, Effort::Full)
                ->measure({&setting, 1}, Load::Actual, m_monitor)
                .map([](const std::vector<double>& costs) { return costs[0]; });
        };
        return optionAt(std::move(best), OptionKind::Target, kind, costIn);
    }

private:
    /// The costs of a brief search give way to the surer ones of `costIn`.
    Result<TuningOption>
    optionAt(Result<std::vector<SweepRow>> rows, OptionKind kind, const TargetKind& target,
             const std::function<Result<double>(std::size_t, const Setting&)>& costIn) const
    {
        if (!rows)
            return fail(rows.error());
        for (std::size_t scene = 0; scene < rows->size(); ++scene) {
            const auto cost = costIn(scene, (*rows)[scene].setting);
            if (!cost)
                return fail(cost.error());
            (*rows)[scene].cost = *cost;
        }
        return optionOf(kind, target.name, jointRowOf(m_sweep, *rows));
    }

    const Sweep& m_sweep;
    const Workload& m_workload;
    Monitor m_monitor;
};

} // namespace

CostSources costSourcesOf(const Workload& workload, const TargetKind& kind, const Weights& weights,
                          double maxMissed, Effort effort)
{
    CostSources sources;
    for (const SceneSampler& sampler : workload.samplers())
        sources.push_back(makeCostSource({sampler, kind, weights}, maxMissed, effort));
    return sources;
}

std::vector<Setting> otherUpkeeps(const Sweep& sweep, const Workload& workload, const Setting& setting)
{
    std::vector<Setting> others;
    for (const Parameter& parameter : sweep.parameters) {
        const bool isListed =
            std::ranges::count(sweep.options.listed, parameter.name, &ListedValues::name) > 0;
        // An optional parameter refines the updates, and its initial value is the better one.
        if (!parameter.changesCode || isListed || !workload.showsMotion() ||
            (parameter.isOptional && !(setting.find(parameter.name) && updatesInPlace(setting))))
            continue;
        for (const Parameter::Word& word : parameter.words) {
            if (!setting.has(parameter.name, word.name))
                others.push_back(completed(sweep.parameters, setting.with(parameter.name, word.name)));
        }
    }
    return others;
}

Result<std::vector<SweepRow>> bestSettingOf(const CostSources& sources, const TargetKind* target,
                                            Parameters parameters, const Setting& start,
                                            const TuneOptions& options, const Workload& workload,
                                            const Monitor& monitor)
{
    const TuneOptions own{
        .listed = options.listed, .objective = options.objective, .maxMissed = options.maxMissed};
    return planSweep(target, parameters, start, own, workload).and_then([&](Sweep&& sweep) {
        return search(sources, sweep, start, monitor)
            .and_then([&] { return Standings::of(sweep, start); })
            .map([&](const Standings& standings) { return sceneRowsOf(sweep, standings.safest().setting); });
    });
}

Result<std::vector<SweepRow>> bestSettingOf(const TargetKind& kind, const Weights& weights,
                                            const Setting& start, const TuneOptions& options,
                                            const Workload& workload, const Monitor& monitor)
{
    return bestSettingOf(costSourcesOf(workload, kind, weights, options.maxMissed, Effort::Brief), &kind,
                         kind.parameters, start, options, workload, monitor);
}

Result<std::vector<TuningOption>> alternativesTo(const Sweep& sweep, const Setting& baseline,
                                                 const CostSources& sources, const Workload& workload,
                                                 const Monitor& monitor)
{
    const AlternativeFinder finder(sweep, workload, monitor);
    std::vector<TuningOption> alternatives;
    // One that cannot run the scene, such as a scan of a million objects, is no option.
    const auto add = [&](Result<TuningOption> option) {
        if (option && std::isfinite(option->cost))
            alternatives.push_back(std::move(*option));
    };
    for (const Setting& start : otherUpkeeps(sweep, workload, baseline))
        add(finder.withUpkeep(start, baseline, sources));
    for (const TargetKind& kind : targetKinds()) {
        const Weights* weights = weightsIn(sweep.target->runtime, kind);
        if (weights && &kind != sweep.target && !kind.canMiss)
            add(finder.withTarget(kind, *weights));
    }
    return monitor.check().map([&] { return std::move(alternatives); });
}

} // namespace gridtune
