#include "core/tuning/drop_in_options.hpp"

#include "core/replay/language.hpp"
#include "core/targets/hash/hash_cells.hpp"
#include "core/targets/trees/tree_setting.hpp"
#include "core/tuning/adapter_cost.hpp"
#include "core/tuning/alternatives.hpp"
#include "core/tuning/interleaved_timer.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

/// The best for the model of a hash. Timing a few settings around it takes a tenth as long as a whole sweep.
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

Result<TuningOption> bestOfDropIn(const AdapterSource& source, double cellSize, const SceneSampler& sampler,
                                  Objective objective, const Monitor& monitor)
{
    const TargetKind& target = *source.dropIn->target;
    const TuneOptions options{.listed = likelyValues(target, cellSize, sampler), .objective = objective};
    Setting start;
    for (const auto& [name, values] : options.listed)
        start.set(name, values[(values.size() - 1) / 2]);
    return Adapter::load(source, sampler.playback().scene(), start, monitor.stop)
        .and_then([&](const Adapter& adapter) {
            AdapterCost brief(adapter, sampler, 0, Effort::Brief);
            return bestSettingOf(brief, nullptr, target.parameters, adapter.current(), options, sampler,
                                 monitor);
        })
        .map([&](const SweepRow& best) {
            return TuningOption{
                OptionKind::DropIn, {std::string(target.name), best.setting}, best.cost, true, best.misses()};
        });
}

/// How many times as fast the machine is now as when the row was timed.
double speedSince(const SweepRow& row, CostSource& source, const Monitor& monitor)
{
    const auto costs = measureInTurns(source, {&row.setting, 1}, Load::Actual, 3, monitor);
    return costs && std::isfinite(costs->front()) ? row.cost / costs->front() : 1;
}

} // namespace

DropInOptions dropInsBeside(const Adapter& adapter, const SweepRow& baseline, CostSource& source,
                            const SceneSampler& sampler, Objective objective, const Monitor& monitor)
{
    const int dimensions = sampler.playback().scene().dimensions();
    std::vector<AdapterSource> others;
    for (const TargetKind* target : dropInTargets()) {
        const auto dropIn = findDropIn(languageOf(adapter.source()).value()->name, target->name, dimensions);
        if (dropIn && *dropIn != adapter.source().dropIn)
            others.push_back(sourceOf(*dropIn, dimensions, adapter.source()));
    }
    DropInOptions found;
    if (others.empty())
        return found;

    const auto cellSize = likelyCellSize(sampler, objective, monitor);
    // The machine may be busier or quieter than it was, so the baseline is timed again beside them.
    double scale = 1;
    for (const AdapterSource& other : others) {
        const auto best = cellSize.and_then(
            [&](double size) { return bestOfDropIn(other, size, sampler, objective, monitor); });
        if (best)
            found.options.push_back(*best);
        else
            found.failures.push_back(
                fmt::format("gridtune could not time {}: {}", other.name,
                            best.error().cause.substr(0, best.error().cause.find('\n'))));
        if (&other == &others.front())
            scale = speedSince(baseline, source, monitor);
    }
    for (TuningOption& option : found.options)
        option.cost *= scale;
    return found;
}

} // namespace gridtune
