// Checks the recommendation for the library's grid against timing every setting, and the time of a sweep in
// every target. It ends with status 1 if a figure misses its bound. The argument, if any, is the seed.

#include "core/base/stopwatch.hpp"
#include "core/formats/text/field.hpp"
#include "core/targets/trees/tree_setting.hpp"
#include "core/tuning/tune.hpp"
#include "tests/benchmarks/real_times.hpp"
#include "tests/benchmarks/workloads.hpp"
#include "tests/support/support.hpp"

#include <fmt/format.h>

using namespace gridtune;
using namespace gridtune::benchmark;

namespace {

struct Standing {
    Setting best;
    double bestTime = 0;
    double recommendedTime = 0;

    double ratio() const { return recommendedTime / bestTime; }
};

/// Times every distinct tree, and then again, more closely, those that stay near the best.
Standing standingOf(const SceneSnapshot& scene, const Setting& recommended)
{
    std::vector<Setting> settings;
    std::ranges::transform(distinctStructures(scene, *kindOf(scene->grid).weights, HUGE_VAL),
                           std::back_inserter(settings), &CountedStructure::setting);
    std::erase(settings, recommended);
    settings.insert(settings.begin(), recommended);
    std::vector<double> times = gridTimes(scene, settings, 1);
    for (const auto& [reach, rounds] : {std::pair(2.0, 3), {1.25, 5}}) {
        std::vector<Setting> near{recommended};
        for (std::size_t index = 1; index < settings.size(); ++index) {
            if (times[index] <= reach * std::ranges::min(times))
                near.push_back(settings[index]);
        }
        settings = std::move(near);
        times = gridTimes(scene, settings, rounds);
    }
    const auto best = std::ranges::min_element(times);
    return {settings[best - times.begin()], *best, times.front()};
}

std::string columnsOf(Workload workload, TreeSetting recommended, const Standing& standing)
{
    return fmt::format("| {} | {}, {} | {}, {} | {:.3f} | {:.2f} |", workloadNames.of(workload),
                       recommended.maxDepth, recommended.cellLimit, TreeSetting::of(standing.best).maxDepth,
                       TreeSetting::of(standing.best).cellLimit, standing.bestTime, standing.ratio());
}

bool checkGrid(Workload workload, int seed)
{
    const SceneSnapshot scene =
        sceneFor({workload, defaultTargetName, 10'000, 120, static_cast<std::uint64_t>(seed)});
    double sweepTime = 0;
    double everyTime = 0;
    const Setting recommended =
        timed(sweepTime, [&] { return tune(scene, {}).value(); }).recommendation.recommended.setting;
    timed(everyTime, [&] {
        runEverySetting(scene);
        return true;
    });
    const Standing standing = standingOf(scene, recommended);
    const bool holds =
        standing.ratio() <= 1.1 && sweepTime <= everyTime / (workload == Workload::Static ? 4 : 10);
    fmt::print("{} {:.2f} | {:.1f} | 1/{:.0f} |{}\n",
               columnsOf(workload, TreeSetting::of(recommended), standing), sweepTime / 1000,
               everyTime / 1000, everyTime / sweepTime, holds ? "" : " MISSED");
    return holds;
}

/// By the clock on the wall, with all cores. The circles are as dense whatever their number.
double secondsToSweep(const TargetKind& kind, int objects, int seed)
{
    const double side = 32 * std::sqrt(objects);
    const SceneSnapshot scene = test::sceneOf(fmt::format(
        R"("world": {{"min": [0, 0], "max": [{0}, {0}]}}, "grid": {{"target": "{1}"}}, "frames": 600, "seed": {2},
        "emitters": [{{"pattern": "scatter", "at": [{3}, {3}], "area": [{4}, {4}], "count": {5}, "size": 8,
                       "speed": 60, "shots": 1, "life": 600}}])",
        side, kind.name, seed, side / 2, side - 8, objects));
    const auto start = std::chrono::steady_clock::now();
    tune(scene, {}).value();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

bool checkSweepTime(const TargetKind& kind, int seed)
{
    const double few = secondsToSweep(kind, 2000, seed);
    const double many = secondsToSweep(kind, 20'000, seed);
    const bool holds = few < 5 && many <= 15 * few;
    fmt::print("| `{}` | {:.2f} | {:.1f} | {:.1f} |{}\n", kind.name, few, many, many / few,
               holds ? "" : " MISSED");
    return holds;
}

} // namespace

int main(int argc, char** argv)
try {
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    const int seed = argc > 1 ? parseWhole(argv[1]).value() : 1;
    bool holds = true;
    fmt::print("| Target | 2,000 objects, s | 20,000 objects, s | Growth |\n|---|---|---|---|\n");
    for (const TargetKind& kind : targetKinds())
        holds &= checkSweepTime(kind, seed);
    fmt::print(
        "\n| Workload | Recommended | Best | Best, ms | Recommended / best | Sweep, s | Every setting, s | "
        "Sweep / every |\n|---|---|---|---|---|---|---|---|\n");
    for (const Workload workload : standardWorkloads)
        holds &= checkGrid(workload, seed);
    holds &= checkGrid(Workload::Crossfire, seed);
    return holds ? 0 : 1;
} catch (const std::exception& problem) {
    std::fputs(problem.what(), stderr);
    return 2;
}
