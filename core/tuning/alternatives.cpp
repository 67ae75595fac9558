#include "core/tuning/alternatives.hpp"

#include "core/tuning/interleaved_timer.hpp"
#include "core/tuning/search.hpp"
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

/// A lone frame does not tell how much an update would have to do.
bool showsMotion(const Sweep& sweep)
{
    return sweep.frameCount > 1;
}

class AlternativeFinder {
public:
    AlternativeFinder(const Sweep& sweep, const SceneSampler& sampler, const Monitor& monitor)
        : m_sweep(sweep), m_sampler(sampler), m_monitor(monitor.inPhase(SweepPhase::Comparing))
    {
    }

    Result<TuningOption> withUpkeep(const Setting& start, const SweepRow& baseline, CostSource& source) const
    {
        const TargetKind& kind = *m_sweep.target;
        return bestSettingOf({m_sampler, kind, *kind.weights}, start, m_sweep.options, m_monitor)
            .and_then([&](const SweepRow& best) {
                return costBeside(baseline, best.setting, source, finalPassesOf(source), m_monitor)
                    .map([&](double cost) { return optionOf(OptionKind::Upkeep, kind, best, cost); });
            });
    }

    /// At the better of its upkeeps.
    Result<TuningOption> withTarget(const TargetKind& kind, const Weights& weights) const
    {
        const WorkCounter counter(m_sampler, kind, weights);
        const TuneOptions options{.objective = m_sweep.options.objective};
        const Setting start = completed(kind.parameters, {});
        auto best = bestSettingOf(counter, start, options, m_monitor);
        if (best && start.find(upkeepName) && showsMotion(m_sweep)) {
            auto updating = bestSettingOf(counter, start.with(upkeepName, updateWord), options, m_monitor);
            if (updating && updating->cost * nearBestRatio < best->cost)
                best = std::move(updating);
        }
        return best.and_then([&](const SweepRow& row) {
            return makeEstimatedCost(counter, 0, Effort::Full)
                ->measure({&row.setting, 1}, Load::Actual, m_monitor)
                .map([&](const std::vector<double>& costs) {
                    return optionOf(OptionKind::Target, kind, row, costs[0]);
                });
        });
    }

private:
    static TuningOption optionOf(OptionKind kind, const TargetKind& target, const SweepRow& row, double cost)
    {
        return {kind, {std::string(target.name), row.setting}, cost, row.measured, row.misses()};
    }

    const Sweep& m_sweep;
    const SceneSampler& m_sampler;
    Monitor m_monitor;
};

} // namespace

std::vector<Setting> otherUpkeeps(const Sweep& sweep, const Setting& setting)
{
    std::vector<Setting> others;
    for (const Parameter& parameter : sweep.parameters) {
        const bool isListed =
            std::ranges::count(sweep.options.listed, parameter.name, &ListedValues::name) > 0;
        // An optional parameter refines the updates, and its initial value is the better one.
        if (!parameter.changesCode || isListed || !showsMotion(sweep) ||
            (parameter.isOptional && !(setting.find(parameter.name) && updatesInPlace(setting))))
            continue;
        for (const Parameter::Word& word : parameter.words) {
            if (!setting.has(parameter.name, word.name))
                others.push_back(completed(sweep.parameters, setting.with(parameter.name, word.name)));
        }
    }
    return others;
}

Result<SweepRow> bestSettingOf(CostSource& source, const TargetKind* target, Parameters parameters,
                               const Setting& start, const TuneOptions& options, const SceneSampler& sampler,
                               const Monitor& monitor)
{
    const TuneOptions own{
        .listed = options.listed, .objective = options.objective, .maxMissed = options.maxMissed};
    return planSweep(target, parameters, start, own, &sampler).and_then([&](Sweep&& sweep) {
        return search(source, sweep, start, monitor)
            .and_then([&] { return Standings::of(sweep, start); })
            .map([](const Standings& standings) { return standings.safest(); });
    });
}

Result<SweepRow> bestSettingOf(const WorkCounter& counter, const Setting& start, const TuneOptions& options,
                               const Monitor& monitor)
{
    const TargetKind& kind = counter.kind();
    return bestSettingOf(*makeCostSource(counter, options.maxMissed, Effort::Brief), &kind, kind.parameters,
                         start, options, counter.sampler(), monitor);
}

Result<std::vector<TuningOption>> alternativesTo(const Sweep& sweep, const SweepRow& baseline,
                                                 CostSource& source, const SceneSampler& sampler,
                                                 const Monitor& monitor)
{
    const AlternativeFinder finder(sweep, sampler, monitor);
    std::vector<TuningOption> alternatives;
    // One that cannot run the scene, such as a scan of a million objects, is no option.
    const auto add = [&](Result<TuningOption> option) {
        if (option && std::isfinite(option->cost))
            alternatives.push_back(std::move(*option));
    };
    for (const Setting& start : otherUpkeeps(sweep, baseline.setting))
        add(finder.withUpkeep(start, baseline, source));
    for (const TargetKind& kind : targetKinds()) {
        const Weights* weights = weightsIn(sweep.target->runtime, kind);
        if (weights && &kind != sweep.target && !kind.canMiss)
            add(finder.withTarget(kind, *weights));
    }
    return monitor.check().map([&] { return std::move(alternatives); });
}

} // namespace gridtune
