#include "core/tuning/tune_adapter.hpp"

#include "core/replay/language.hpp"
#include "core/tuning/adapter_cost.hpp"
#include "core/tuning/alternatives.hpp"
#include "core/tuning/drop_in_search.hpp"
#include "core/tuning/interleaved_timer.hpp"
#include "core/tuning/joint_rows.hpp"
#include "core/tuning/joint_search.hpp"
#include "core/tuning/sweep_range.hpp"

namespace gridtune {
namespace {

/// Puts a row of the `brief` search on the scale of the baseline. It is timed beside that, and checked in
/// more frames, only if it may be a gain.
Result<> compareUpkeep(SweepRow& row, const AdapterCost& brief, const SweepRow& baseline, AdapterCost& source,
                       const Monitor& monitor)
{
    const auto cost = brief.mayGain()
                          ? costBeside(baseline, row.setting, source, finalPassesOf(source), monitor)
                          : baseline.cost * row.cost / source.known().bestSurveyCost();
    if (!cost)
        return fail(cost.error());
    row.cost = *cost;
    if (auto checked = *cost < baseline.cost ? source.checkMisses(std::array{&row}, monitor) : Result<>();
        !checked)
        return checked;
    // A `remove` that leaves objects behind is quick, and misses nothing.
    const auto isNew = [&](const std::string& warning) {
        return std::ranges::count(baseline.warnings, warning) == 0;
    };
    if (!row.works() || std::ranges::any_of(row.warnings, isNew))
        return fail("the code does not work under that upkeep");
    return {};
}

/// The best setting under another upkeep.
Result<TuningOption> adapterWithUpkeep(const Setting& start, const Sweep& sweep, const Setting& baseline,
                                       const AdapterCosts& costs, const Workload& workload,
                                       const Monitor& monitor)
{
    AdapterCosts brief;
    for (const auto& source : costs.scenes)
        brief.scenes.push_back(std::make_shared<AdapterCost>(
            source->adapter(), workload.samplers()[brief.scenes.size()], sweep.options.maxMissed,
            Effort::Brief, source->known().bestSurveyCost()));
    auto rows = bestSettingOf(brief.sources(), nullptr, costs.scenes.front()->adapter().parameters(), start,
                              sweep.options, workload, monitor);
    if (!rows)
        return fail(rows.error());
    for (std::size_t scene = 0; scene < rows->size(); ++scene) {
        if (const auto compared =
                compareUpkeep((*rows)[scene], *brief.scenes[scene], *sweep.parts()[scene].find(baseline),
                              *costs.scenes[scene], monitor);
            !compared)
            return fail(compared.error());
    }
    return optionOf(OptionKind::Upkeep, "", jointRowOf(sweep, *rows));
}

/// Code that fails under another upkeep is no option.
std::vector<TuningOption> otherUpkeepsOf(const Sweep& sweep, const Setting& baseline,
                                         const AdapterCosts& costs, const Workload& workload,
                                         const Monitor& monitor)
{
    std::vector<TuningOption> options;
    for (const Setting& start : otherUpkeeps(sweep, workload, baseline)) {
        const auto option = adapterWithUpkeep(start, sweep, baseline, costs, workload, monitor);
        if (option && std::isfinite(option->cost))
            options.push_back(*option);
    }
    return options;
}

/// With the runtime's own error, in the first scene where the code has failed under that setting.
Result<> checkHasRun(const Setting& setting, const AdapterCosts& costs, const Sweep& sweep)
{
    for (std::size_t scene = 0; scene < costs.scenes.size(); ++scene) {
        if (const Error* failure = costs.scenes[scene]->known().failureOf(setting))
            return fail(inScene(sweep.parts()[scene], *failure));
    }
    return {};
}

Result<Tuning> sweepAdapter(const Adapter& adapter, const Setting& current, const Workload& workload,
                            const TuneOptions& options, const Monitor& monitor)
{
    auto sweep = planSweep(nullptr, adapter.parameters(), current, options, workload);
    const auto costs = sweep.and_then([&](const Sweep&) {
        return AdapterCosts::of(adapter, workload, options.maxMissed, Effort::Full, monitor.stop);
    });
    if (!costs)
        return fail(costs.error());
    sweep->code = {adapter.name(), adapter.runtime(), std::string(languageOf(adapter.source()).value()->name),
                   adapter.source().dropIn, workload.firstScene().dimensions()};
    for (Sweep& part : sweep->scenes)
        part.code = sweep->code;

    std::optional<DropInSearch> dropIns;
    Result<> surveyed;
    runSideBySide(
        monitor, [&](const Monitor& own) { surveyed = startSearch(costs->sources(), *sweep, current, own); },
        [&](const Monitor& own) {
            if (options.wantsAlternatives)
                dropIns.emplace(adapter, workload, options.objective, own);
        });
    const auto first =
        surveyed.and_then([&] { return finishSearch(costs->sources(), *sweep, current, monitor); })
            .and_then([&] { return recommend(*sweep, current); });
    if (const auto ran = checkHasRun(current, *costs, *sweep); !ran || !first)
        return fail(ran ? first.error() : ran.error());
    if (!dropIns)
        return conclude(std::move(*sweep), current, {});

    // An upkeep is timed in turns with the baseline, so sharing the machine does not change its ratio.
    const Setting& best = first->recommended.setting;
    std::vector<TuningOption> alternatives;
    std::vector<TuningOption> upkeeps;
    runSideBySide(
        monitor.inPhase(SweepPhase::Comparing),
        [&](const Monitor& own) { alternatives = dropIns->finish(*sweep, own); },
        [&](const Monitor& own) { upkeeps = otherUpkeepsOf(*sweep, best, *costs, workload, own); });
    std::ranges::move(upkeeps, std::back_inserter(alternatives));
    sweep->code->notes = dropIns->failures();
    return monitor.check().and_then(
        [&] { return conclude(std::move(*sweep), current, std::move(alternatives)); });
}

Result<> addToAdapterSweep(const Adapter& adapter, const Setting& added, const Workload& workload,
                           Tuning& tuning, const Monitor& monitor)
{
    Sweep& sweep = tuning.sweep;
    return AdapterCosts::of(adapter, workload, sweep.options.maxMissed, Effort::Full, monitor.stop)
        .and_then([&](const AdapterCosts& costs) {
            for (std::size_t scene = 0; scene < costs.scenes.size(); ++scene) {
                for (const SweepRow& row : sweep.parts()[scene].rows) {
                    if (row.works())
                        costs.scenes[scene]->know(row);
                }
            }
            return addToSearch(costs.sources(), sweep, added, tuning.recommendation.recommended.setting,
                               monitor);
        });
}

} // namespace

Result<Tuning> tuneAdapter(const Adapter& adapter, const Setting& current, const TunedScenes& scenes,
                           const TuneOptions& options, const Monitor& monitor)
{
    return Workload::of(scenes, options.objective, monitor).and_then([&](const Workload& workload) {
        return sweepAdapter(adapter, current, workload, options, monitor);
    });
}

Result<Tuning> retuneAdapter(const Adapter& adapter, const Setting& current, const TunedScenes& scenes,
                             Tuning tuning, const Monitor& monitor)
{
    return Workload::of(scenes, tuning.sweep)
        .and_then([&](const Workload& workload) {
            return addToAdapterSweep(adapter, current, workload, tuning, monitor);
        })
        .and_then([&] {
            return conclude(std::move(tuning.sweep), current, std::move(tuning.recommendation.alternatives));
        });
}

} // namespace gridtune
