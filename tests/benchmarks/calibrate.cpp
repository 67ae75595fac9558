// Times each target's real implementation, fits the weights of its counts, and writes
// core/targets/weights.hpp. Its sizes and seeds are not those that `advice` checks.

#include "core/formats/output_file.hpp"
#include "tests/benchmarks/real_times.hpp"
#include "tests/benchmarks/workloads.hpp"
#include "tests/support/real_library.hpp"
#include "tests/support/support.hpp"

#include <fmt/core.h>

#include <cmath>

using namespace gridtune;
using namespace gridtune::benchmark;

namespace {

constexpr double nanosecondsInMillisecond = 1e6;
constexpr std::uint64_t seed = 101;

struct Sample {
    Work work;
    double nanoseconds = 0;
    /// Errors are relative, and matter less the further a setting is behind the best.
    double importance = 0;
};

std::vector<Sample> samplesOf(const Recipe& recipe)
{
    const SceneSnapshot scene = sceneFor(recipe);
    std::vector<Row> rows = distinctTrees(scene, 20.0 * recipe.objects);
    std::erase_if(rows, [&](const Row& row) { return row.total.tests > 1500.0 * recipe.objects; });
    const std::vector<double> times = realTimes(scene, settingsOf(rows), 3);
    const double best = std::ranges::min(times);
    std::vector<Sample> samples;
    samples.reserve(rows.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const double nanoseconds = times[index] * nanosecondsInMillisecond;
        samples.push_back(
            {rows[index].total, nanoseconds, best / times[index] / (nanoseconds * nanoseconds)});
    }
    return samples;
}

/// Weighted least squares with no weight below 0, by improving one weight at a time. `tests` is
/// left out, since `compared` and `scanned` say what those cost.
Weights fit(std::span<const Sample> samples)
{
    Weights weights;
    for (int sweep = 0; sweep < 20'000; ++sweep) {
        for (const auto& [name, member] : workCounts) {
            double slope = 0;
            double curvature = 0;
            for (const auto& [work, nanoseconds, importance] : samples) {
                slope += importance * work.*member * (nanoseconds - weights.estimate(work));
                curvature += importance * work.*member * work.*member;
            }
            if (curvature > 0 && member != &Work::tests)
                weights.each.*member = std::max(0.0, weights.each.*member + slope / curvature);
        }
    }
    return weights;
}

double medianError(const Weights& weights, std::span<const Sample> samples)
{
    std::vector<double> errors;
    for (const Sample& sample : samples)
        errors.push_back(std::abs(weights.estimate(sample.work) / sample.nanoseconds - 1));
    std::ranges::sort(errors);
    return errors[errors.size() / 2];
}

double scanPairOf(const TargetKind& kind)
{
    constexpr int objects = 1000;
    const SceneSnapshot scene = sceneFor({Workload::Uniform, kind.name, objects, 4, seed});
    const auto lines =
        test::askLibrary(kind.name, test::libraryRequest("scan", scene, {}).add("rounds", "9"));
    return lines[0][0] * nanosecondsInMillisecond / (objects * (objects - 1) / 2.0);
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
    std::vector<Sample> samples;
    for (const int objects : isJavaScript(kind) ? std::array{600, 3000} : std::array{1500, 20'000}) {
        for (const std::string_view name : workloadNames.all) {
            const Recipe recipe{workloadNames.parse(name).value(), kind.name, objects, kind.isModel ? 3 : 9,
                                seed};
            std::ranges::copy(samplesOf(recipe), std::back_inserter(samples));
        }
    }
    const Weights weights = fit(samples);
    std::string text = fmt::format(
        "\n// Fitted to {} timings, with a median error of {:.0f}%.\ninline constexpr Weights {}{{{{\n",
        samples.size(), 100 * medianError(weights, samples), identifierOf(std::string(kind.name)));
    for (const auto& [name, member] : workCounts) {
        if (weights.each.*member > 0)
            text += fmt::format("    .{} = {:.3g},\n", name, weights.each.*member);
    }
    return text + (isJavaScript(kind) ? fmt::format("}}, {:.3g}}};\n", scanPairOf(kind)) : "}};\n");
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
