// Times a real implementation of each modelled target, fits the weights of its counts, and writes
// core/targets/weights.hpp. The scenes are its own, and not those by which the recommendation is checked.

#include "core/formats/output_file.hpp"
#include "tests/benchmarks/real_times.hpp"
#include "tests/benchmarks/workloads.hpp"
#include "tests/support/support.hpp"

#include <fmt/format.h>

#include <cmath>

using namespace gridtune;
using namespace gridtune::benchmark;

namespace {

struct Timing {
    Work work;
    double milliseconds = 0;
    /// An error matters less the further a setting is behind the best.
    double importance = 0;
};

/// The timings of one scene, which were taken in turns.
using Series = std::vector<Timing>;

/// One way in which a game uses its structure.
struct Use {
    Workload workload;
    Usage usage;
    bool isRound;
    int movesOneIn;
    Setting upkeep{};
};

std::vector<Use> usesOf(const TargetKind& kind)
{
    std::vector<Use> uses{
        {Workload::Uniform, Usage::Pairs, false, 1},   {Workload::Clustered, Usage::Pairs, true, 1},
        {Workload::Mixed, Usage::Pairs, false, 1},     {Workload::Horde, Usage::Pairs, false, 1},
        {Workload::Crossfire, Usage::Pairs, true, 1},  {Workload::Uniform, Usage::Cursor, false, 1},
        {Workload::Clustered, Usage::Cursor, true, 1}, {Workload::Uniform, Usage::Views, false, 1},
        {Workload::Uniform, Usage::Ranges, true, 1},   {Workload::Mixed, Usage::Rays, false, 1}};
    if (findParameter(kind.parameters, upkeepName, kind.name)) {
        const Setting updates{{std::string(upkeepName), updateWord}};
        uses.push_back({Workload::Uniform, Usage::Ranges, true, 1, updates});
        uses.push_back({Workload::Clustered, Usage::Pairs, false, 10, updates});
        uses.push_back({Workload::Uniform, Usage::Views, false, 500, updates});
        uses.push_back({Workload::Uniform, Usage::Rays, true, 50, updates});
        if (findParameter(kind.parameters, "update_form", kind.name)) {
            uses.push_back(
                {Workload::Uniform, Usage::Views, false, 200, updates.with("update_form", "plain")});
            uses.push_back({Workload::Uniform, Usage::Pairs, true, 50, updates.with("update_form", "plain")});
        }
    }
    return uses;
}

Series seriesOf(const SceneSnapshot& scene, Runtime runtime, const Weights& present)
{
    constexpr std::size_t mostSettings = 16;
    const std::vector<CountedStructure> all = distinctStructures(scene, present, 4);
    std::vector<CountedStructure> some;
    for (std::size_t index = 0; index < std::min(mostSettings, all.size()); ++index)
        some.push_back(all[index * all.size() / std::min(mostSettings, all.size())]);
    std::vector<Setting> settings;
    std::ranges::transform(some, std::back_inserter(settings), &CountedStructure::setting);
    const std::vector<double> times = modelledTimes(scene, runtime, settings, 3);
    Series series;
    series.reserve(some.size());
    for (std::size_t index = 0; index < some.size(); ++index)
        series.push_back({some[index].work, times[index], std::ranges::min(times) / times[index]});
    return series;
}

/// The others describe the structure, and other counts say what they cost.
bool takesTime(double Work::* member)
{
    return member != &Work::cells && member != &Work::entries && member != &Work::tests &&
           member != &Work::queryTests;
}

/// The logarithm of the time over its estimate.
double errorOf(const Weights& weights, const Timing& timing)
{
    return std::log(timing.milliseconds / weights.milliseconds(timing.work));
}

/// What all of a series' errors share. The machine's speed, and what its caches hold, differ from series to
/// series.
double offsetOf(const Weights& weights, const Series& series)
{
    double errors = 0;
    double importance = 0;
    for (const Timing& timing : series) {
        errors += timing.importance * errorOf(weights, timing);
        importance += timing.importance;
    }
    return errors / importance;
}

/// A step toward the least squares of the errors, for one weight, which stays above 0.
void improve(Weights& weights, double Work::* member, std::span<const Series> all)
{
    // The ratios within a series matter most. The rest of its offset keeps the weights of different targets
    // comparable.
    constexpr double forgiven = 0.8;
    Weights unit;
    unit.each.*member = 1;
    double slope = 0;
    double curvature = 0;
    for (const Series& series : all) {
        const double offset = forgiven * offsetOf(weights, series);
        for (const Timing& timing : series) {
            const double effect = unit.milliseconds(timing.work) / weights.milliseconds(timing.work);
            slope += timing.importance * effect * (errorOf(weights, timing) - offset);
            curvature += timing.importance * effect * effect;
        }
    }
    double& weight = weights.each.*member;
    weight = curvature > 0 ? std::clamp(weight + slope / curvature, weight / 2, 2 * weight + 1) : 0;
}

Weights fit(std::span<const Series> all)
{
    Weights weights;
    for (const WorkCount& count : workCounts)
        weights.each.*count.member = takesTime(count.member) ? 1 : 0;
    for (int step = 0; step < 1000; ++step) {
        for (const WorkCount& count : workCounts) {
            if (takesTime(count.member))
                improve(weights, count.member, all);
        }
    }
    return weights;
}

/// "quadtree-js" as "quadtreeJs".
std::string identifierOf(std::string name)
{
    if (const std::size_t dash = name.find('-'); dash != std::string::npos)
        name.replace(dash, 2, 1, static_cast<char>(name[dash + 1] - 'a' + 'A'));
    return name;
}

std::string definitionOf(const TargetKind& kind, Runtime runtime, const Weights& present)
{
    constexpr std::uint64_t seed = 101;
    std::vector<Series> all;
    for (const int objects :
         runtime == Runtime::JavaScript ? std::array{700, 2500} : std::array{1500, 8000}) {
        for (const Use& use : usesOf(kind)) {
            Scene scene = *sceneFor(
                {use.workload, kind.name, objects, 2, seed, use.usage, use.isRound, use.movesOneIn});
            scene.grid.setting = use.upkeep;
            all.push_back(seriesOf(std::make_shared<const Scene>(std::move(scene)), runtime, present));
        }
    }
    const Weights weights = fit(all);
    std::vector<double> errors;
    for (const Series& series : all) {
        for (const Timing& timing : series)
            errors.push_back(
                std::abs(errorOf(weights, timing) - (series.size() > 1 ? offsetOf(weights, series) : 0)));
    }
    std::string text = fmt::format(
        "\n// Fitted to {} timings, with a median error of {:.0f}%.\ninline constexpr Weights {}{}{{{{\n",
        errors.size(), 100 * medianOf(errors), identifierOf(std::string(kind.name)),
        runtime == kind.runtime ? "" : "InJavaScript");
    for (const auto& [name, member] : workCounts) {
        if (weights.each.*member > 0.01)
            text += fmt::format("    .{} = {:.3g},\n", name, weights.each.*member);
    }
    text += "}};\n";
    fmt::print(stderr, "{}", text);
    return text;
}

} // namespace

int main()
try {
    std::string text =
        "#pragma once\n\n// Written by `tests/benchmarks/run calibrate`.\n\n"
        "#include \"core/targets/work.hpp\"\n\n// clang-format off\nnamespace gridtune::weights {\n";
    for (const TargetKind& kind : targetKinds()) {
        if (!kind.isTimed())
            text += definitionOf(kind, kind.runtime, *kind.weights);
        if (kind.javascriptWeights)
            text += definitionOf(kind, Runtime::JavaScript, *kind.javascriptWeights);
    }
    const auto written = writeText(test::sourcePath("core/targets/weights.hpp"),
                                   text + "\n} // namespace gridtune::weights\n");
    if (!written)
        fmt::print(stderr, "{}\n", written.error().message());
    return written ? 0 : 2;
} catch (const std::exception& problem) {
    std::fputs(problem.what(), stderr);
    return 2;
}
