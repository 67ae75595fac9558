#include "core/tuning/drop_in_search.hpp"

#include "core/replay/language.hpp"
#include "core/targets/hash/hash_cells.hpp"
#include "core/targets/trees/tree_setting.hpp"
#include "core/tuning/alternatives.hpp"
#include "core/tuning/joint_rows.hpp"
#include "core/tuning/joint_search.hpp"
#include "core/tuning/standings.hpp"
#include "core/tuning/sweep_range.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

/// The best for the model of a hash. Only the settings around it are timed, to keep the search brief.
Result<double> likelyCellSize(const Workload& workload, Objective objective, const Monitor& monitor)
{
    const TargetKind& hash = *findTarget("hash").value();
    return bestSettingOf(hash, *hash.javascriptWeights, completed(hash.parameters, {}),
                         {.objective = objective}, workload, monitor)
        .map([](const std::vector<SweepRow>& best) {
            return best.front().setting.find(cellSizeName)->number();
        });
}

/// The values of the list that the parameter takes.
ListedValues validValues(const TargetKind& target, std::string_view name,
                         std::initializer_list<double> values)
{
    const Parameter& parameter = *findParameter(target.parameters, name, target.name).value();
    ListedValues listed{parameter.name, {}};
    for (const double value : values) {
        const ParameterValue valid = std::clamp(value, parameter.least, parameter.most);
        if (std::ranges::count(listed.values, valid) == 0)
            listed.values.push_back(valid);
    }
    return listed;
}

std::vector<ListedValues> likelyValues(const TargetKind& target, double cellSize, const Workload& workload)
{
    std::vector<ListedValues> listed;
    if (target.structure == Structure::Hash) {
        listed = {validValues(target, cellSizeName,
                              {cellSize / 2, cellSize * 0.75, cellSize, cellSize * 1.5, cellSize * 2,
                               cellSize * 3, cellSize * 4})};
    } else {
        const double depth = std::round(std::log2(workload.longestSide() / cellSize));
        listed = {validValues(target, maxDepthName, {depth, depth + 2}),
                  validValues(target, cellLimitName, {8, 16, 32, 64, 128})};
    }
    listed.push_back({std::string(upkeepName), {rebuildWord}});
    if (workload.showsMotion())
        listed.back().values.emplace_back(updateWord);
    return listed;
}

} // namespace

DropInSearch::DropInSearch(const Adapter& adapter, const Workload& workload, Objective objective,
                           const Monitor& monitor)
{
    const int dimensions = workload.firstScene().dimensions();
    std::optional<Result<double>> cellSize;
    for (const TargetKind* target : dropInTargets()) {
        const auto dropIn = findDropIn(languageOf(adapter.source()).value()->name, target->name, dimensions);
        if (!dropIn || *dropIn == adapter.source().dropIn)
            continue;
        if (!cellSize)
            cellSize = likelyCellSize(workload, objective, monitor);
        const AdapterSource source = sourceOf(*dropIn, dimensions, adapter.source());
        const auto entered = cellSize->and_then([&](double size) {
            return enter(source, {likelyValues(*target, size, workload), objective}, workload, monitor);
        });
        if (!entered)
            noteFailure(source.name, entered.error());
    }
}

std::vector<TuningOption> DropInSearch::finish(const Sweep& adapterSweep, const Monitor& monitor)
{
    std::vector<TuningOption> options;
    for (auto& [adapter, sweep, sources] : m_entrants) {
        const auto searched = finishSearch(sources, sweep, adapter.current(), monitor);
        if (const auto standings =
                searched ? Standings::of(sweep, adapter.current()) : fail(searched.error())) {
            const std::vector<SweepRow> best = sceneRowsOf(sweep, standings->safest().setting);
            options.push_back(optionOf(OptionKind::DropIn, adapter.source().dropIn->target->name,
                                       jointRowOf(adapterSweep, best)));
        } else {
            noteFailure(adapter.name(), standings.error());
        }
    }
    return options;
}

Result<> DropInSearch::enter(const AdapterSource& source, const TuneOptions& options,
                             const Workload& workload, const Monitor& monitor)
{
    Setting start;
    for (const auto& [name, values] : options.listed)
        start.set(name, values[(values.size() - 1) / 2]);
    auto adapter = Adapter::load(source, workload.firstScene(), start, monitor.stop);
    auto sweep = adapter.and_then([&](const Adapter& loaded) {
        return planSweep(nullptr, loaded.parameters(), loaded.current(), options, workload);
    });
    const auto costs = sweep.and_then(
        [&](const Sweep&) { return AdapterCosts::of(*adapter, workload, 0, Effort::Brief, monitor.stop); });
    if (!costs)
        return fail(costs.error());
    return startSearch(costs->sources(), *sweep, adapter->current(), monitor).map([&] {
        m_entrants.push_back({std::move(*adapter), std::move(*sweep), costs->sources()});
    });
}

void DropInSearch::noteFailure(const std::string& name, const Error& error)
{
    m_failures.push_back(fmt::format("gridtune could not time {}: {}", name, firstLineOf(error)));
}

} // namespace gridtune
