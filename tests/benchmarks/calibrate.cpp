// Times each target's real implementation, fits the weights of its counts, and writes
// core/targets/weights.hpp. Its sizes and seeds are not those that `advice` checks.

#include "core/formats/output_file.hpp"
#include "tests/benchmarks/real_times.hpp"
#include "tests/benchmarks/workloads.hpp"
#include "tests/support/real_library.hpp"
#include "tests/support/support.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ranges>

using namespace gridtune;
using namespace gridtune::benchmark;

namespace {

constexpr double nanosecondsInMillisecond = 1e6;
constexpr std::uint64_t seed = 101;

struct Timing {
    Work work;
    double nanoseconds = 0;
    /// An error matters less the further a setting is behind the best.
    double importance = 0;
};

/// The timings of one scene, which were timed in turns.
using Series = std::vector<Timing>;

Series seriesOf(const Recipe& recipe)
{
    const SceneSnapshot scene = sceneFor(recipe);
    std::vector<Row> rows = distinctTrees(scene, 10.0 * recipe.objects);
    // The grid's tests are so cheap that their weight shows only in its coarsest trees.
    const double mostTests = (kindOf(scene->grid).isModel ? 500.0 : 50'000.0) * recipe.objects;
    std::erase_if(rows, [&](const Row& row) { return row.total.tests > mostTests; });
    const std::vector<double> times = realTimes(scene, settingsOf(rows), 5);
    Series series;
    series.reserve(rows.size());
    for (std::size_t index = 0; index < rows.size(); ++index)
        series.push_back({rows[index].total, times[index] * nanosecondsInMillisecond,
                          std::ranges::min(times) / times[index]});
    return series;
}

double ratioOf(const Weights& weights, const Timing& timing)
{
    return weights.estimate(timing.work) / timing.nanoseconds;
}

/// Weighted least squares of the relative errors, with no weight below 0, by improving one weight at a
/// time. `tests` is left out, since `compared` and `scanned` say what those cost.
void improve(Weights& weights, std::span<const Series> all)
{
    for (const auto& [name, member] : workCounts) {
        double slope = 0;
        double curvature = 0;
        for (const Timing& timing : all | std::views::join) {
            const double effect = timing.work.*member / timing.nanoseconds;
            slope += timing.importance * effect * (1 - ratioOf(weights, timing));
            curvature += timing.importance * effect * effect;
        }
        if (curvature > 0 && member != &Work::tests)
            weights.each.*member = std::max(0.0, weights.each.*member + slope / curvature);
    }
}

/// The machine's speed differs from series to series, and only the ratios within each matter. So
/// after a first fit, each series is scaled to agree with it.
Weights fit(std::span<Series> all)
{
    Weights weights;
    for (int stage = 0; stage < 2; ++stage) {
        for (int step = 0; step < 10'000; ++step)
            improve(weights, all);
        for (Series& series : all) {
            std::vector<double> ratios;
            for (const Timing& timing : series)
                ratios.push_back(ratioOf(weights, timing));
            for (Timing& timing : series)
                timing.nanoseconds *= medianOf(ratios);
        }
    }
    return weights;
}

/// Timed in turns with a tree, whose estimate sets the scale.
double scanPairOf(const TargetKind& kind, const Weights& weights)
{
    constexpr int objects = 1000;
    const SceneSnapshot scene = sceneFor({Workload::Uniform, kind.name, objects, 4, seed});
    const Row tree = std::ranges::min(distinctTrees(scene, objects), {},
                                      [&](const Row& row) { return weights.estimate(row.total); });
    std::vector<double> ratios;
    for (const auto& heat : test::askLibrary(
             kind.name, test::libraryRequest("scan", scene, {&tree.setting, 1}).add("rounds", "25")))
        ratios.push_back(heat[0] / heat[1]);
    return medianOf(ratios) * weights.estimate(tree.total) / (objects * (objects - 1) / 2.0);
}

/// "quadtree-js" as "quadtreeJs".
std::string identifierOf(std::string name)
{
    if (const std::size_t dash = name.find('-'); dash != std::string::npos)
        name.replace(dash, 2, 1, static_cast<char>(name[dash + 1] - 'a' + 'A'));
    return name;
}

std::string definitionOf(const TargetKind& kind)
{
    std::vector<Series> all;
    for (const int objects : isJavaScript(kind) ? std::array{600, 3000} : std::array{1500, 12'000}) {
        for (const std::string_view name : workloadNames.all) {
            const Recipe recipe{workloadNames.parse(name).value(), kind.name, objects, kind.isModel ? 2 : 7,
                                seed};
            all.push_back(seriesOf(recipe));
        }
    }
    const Weights weights = fit(all);
    std::vector<double> errors;
    for (const Timing& timing : all | std::views::join)
        errors.push_back(std::abs(ratioOf(weights, timing) - 1));
    std::string text = fmt::format(
        "\n// Fitted to {} timings, with a median error of {:.0f}%.\ninline constexpr Weights {}{{{{\n",
        errors.size(), 100 * medianOf(errors), identifierOf(std::string(kind.name)));
    for (const auto& [name, member] : workCounts) {
        if (weights.each.*member > 0)
            text += fmt::format("    .{} = {:.3g},\n", name, weights.each.*member);
    }
    if (!kind.isModel)
        return text + "}};\n";
    // A model's own loop over the candidates is the one that a scan would have.
    return text + fmt::format("}}, {:.3g}}};\n",
                              isJavaScript(kind) ? scanPairOf(kind, weights) : weights.each.compared);
}

} // namespace

int main()
try {
    std::string text =
        "#pragma once\n\n// Written by `tests/benchmarks/run calibrate`.\n\n"
        "#include \"core/targets/work.hpp\"\n\n// clang-format off\nnamespace gridtune::weights {\n";
    for (const TargetKind& kind : targetKinds()) {
        const std::string definition = definitionOf(kind);
        fmt::print(stderr, "{}", definition);
        text += definition;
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
