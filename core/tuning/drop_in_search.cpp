#include "core/tuning/drop_in_search.hpp"

#include "core/replay/language.hpp"
#include "core/targets/hash/hash_cells.hpp"
#include "core/targets/trees/tree_setting.hpp"
#include "core/tuning/alternatives.hpp"
#include "core/tuning/search.hpp"
#include "core/tuning/standings.hpp"
#include "core/tuning/sweep_range.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

/// The best for the model of a hash. Only the settings around it are timed, to keep the search brief.
Result<double> likelyCellSize(const SceneSampler& sampler, Objective objective, const Monitor& monitor)
{
    const TargetKind& hash = *findTarget("hash").value();
    return bestSettingOf({sampler, hash, *hash.javascriptWeights}, completed(hash.parameters, {}),
                         {.objective = objective}, monitor)
        .map([](const SweepRow& best) { return best.setting.find(cellSizeName)->number(); });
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

std::vector<ListedValues> likelyValues(const TargetKind& target, double cellSize, const SceneSampler& sampler)
{
    std::vector<ListedValues> listed;
    if (target.structure == Structure::Hash) {
        listed = {validValues(target, cellSizeName,
                              {cellSize / 2, cellSize * 0.75, cellSize, cellSize * 1.5, cellSize * 2,
                               cellSize * 3, cellSize * 4})};
    } else {
        const double depth =
            std::round(std::log2(longestSideOf(sampler.playback().scene().world) / cellSize));
        listed = {validValues(target, maxDepthName, {depth, depth + 2}),
                  validValues(target, cellLimitName, {8, 16, 32, 64, 128})};
    }
    // A lone frame does not tell how much an update would have to do.
    listed.push_back({std::string(upkeepName), {rebuildWord}});
    if (sampler.playback().frameCount() > 1)
        listed.back().values.emplace_back(updateWord);
    return listed;
}

} // namespace

DropInSearch::DropInSearch(const Adapter& adapter, const SceneSampler& sampler, Objective objective,
                           const Monitor& monitor)
{
    const int dimensions = sampler.playback().scene().dimensions();
    std::optional<Result<double>> cellSize;
    for (const TargetKind* target : dropInTargets()) {
        const auto dropIn = findDropIn(languageOf(adapter.source()).value()->name, target->name, dimensions);
        if (!dropIn || *dropIn == adapter.source().dropIn)
            continue;
        if (!cellSize)
            cellSize = likelyCellSize(sampler, objective, monitor);
        const AdapterSource source = sourceOf(*dropIn, dimensions, adapter.source());
        const auto entered = cellSize->and_then([&](double size) {
            return enter(source, {likelyValues(*target, size, sampler), objective}, sampler, monitor);
        });
        if (!entered)
            noteFailure(source.name, entered.error());
    }
}

std::vector<TuningOption> DropInSearch::finish(const Monitor& monitor)
{
    std::vector<TuningOption> options;
    for (auto& [adapter, sweep, cost] : m_entrants) {
        const auto searched = finishSearch(cost, sweep, adapter.current(), monitor);
        if (const auto standings =
                searched ? Standings::of(sweep, adapter.current()) : fail(searched.error())) {
            const SweepRow& best = standings->safest();
            const TargetChoice choice{std::string(adapter.source().dropIn->target->name), best.setting};
            options.push_back({OptionKind::DropIn, choice, best.cost, true, best.misses()});
        } else {
            noteFailure(adapter.name(), standings.error());
        }
    }
    return options;
}

Result<> DropInSearch::enter(const AdapterSource& source, const TuneOptions& options,
                             const SceneSampler& sampler, const Monitor& monitor)
{
    Setting start;
    for (const auto& [name, values] : options.listed)
        start.set(name, values[(values.size() - 1) / 2]);
    auto adapter = Adapter::load(source, sampler.playback().scene(), start, monitor.stop);
    auto sweep = adapter.and_then([&](const Adapter& loaded) {
        return planSweep(nullptr, loaded.parameters(), loaded.current(), options, &sampler);
    });
    if (!sweep)
        return fail(sweep.error());
    Entrant& entrant = m_entrants.emplace_back(std::move(*adapter), std::move(*sweep), sampler);
    auto surveyed = startSearch(entrant.cost, entrant.sweep, entrant.adapter.current(), monitor);
    if (!surveyed)
        m_entrants.pop_back();
    return surveyed;
}

void DropInSearch::noteFailure(const std::string& name, const Error& error)
{
    m_failures.push_back(fmt::format("gridtune could not time {}: {}", name, firstLineOf(error)));
}

} // namespace gridtune
