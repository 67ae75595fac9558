// Checks the tuner's advice against timing every setting, and its time against running every
// setting. It ends with status 1 if a figure misses its bound. The argument, if any, is the seed.

#include "core/base/limits.hpp"
#include "core/base/stopwatch.hpp"
#include "core/formats/text/field.hpp"
#include "core/tuning/tune.hpp"
#include "tests/benchmarks/real_times.hpp"
#include "tests/benchmarks/workloads.hpp"

#include <fmt/format.h>

using namespace gridtune;
using namespace gridtune::benchmark;

namespace {

struct Standing {
    Setting best;
    double bestTime = 0;
    double advisedTime = 0;

    double ratio() const { return advisedTime / bestTime; }
};

/// Times every distinct tree, and then again, more closely, those that stay near the best.
Standing standingOf(const SceneSnapshot& scene, Setting advised, double mostCells, int finalRounds)
{
    std::vector<Setting> settings = settingsOf(distinctTrees(scene, mostCells));
    std::erase(settings, advised);
    settings.insert(settings.begin(), advised);
    std::vector<double> times = realTimes(scene, settings, 1);
    for (const auto& [reach, rounds] : {std::pair(2.0, 3), {1.25, finalRounds}}) {
        std::vector<Setting> near{advised};
        for (std::size_t index = 1; index < settings.size(); ++index) {
            if (times[index] <= reach * std::ranges::min(times))
                near.push_back(settings[index]);
        }
        settings = std::move(near);
        times = realTimes(scene, settings, rounds);
    }
    const auto best = std::ranges::min_element(times);
    return {settings[best - times.begin()], *best, times.front()};
}

std::string columnsOf(Workload workload, Setting advised, const Standing& standing)
{
    return fmt::format("| {} | {}, {} | {}, {} | {:.3f} | {:.2f} |", workloadNames.of(workload),
                       advised.maxDepth, advised.cellLimit, standing.best.maxDepth, standing.best.cellLimit,
                       standing.bestTime, standing.ratio());
}

bool checkGrid(Workload workload, int seed)
{
    const SceneSnapshot scene =
        sceneFor({workload, defaultTargetName, 10'000, 120, static_cast<std::uint64_t>(seed)});
    double sweepTime = 0;
    double everyTime = 0;
    const Setting advised =
        timed(sweepTime, [&] { return tune(scene, {}).value(); }).advice.recommended.setting;
    timed(everyTime, [&] {
        runEverySetting(scene);
        return true;
    });
    const Standing standing = standingOf(scene, advised, limits::cells, 5);
    const bool holds =
        standing.ratio() <= 1.1 && sweepTime <= everyTime / (workload == Workload::Static ? 4 : 10);
    fmt::print("{} {:.2f} | {:.1f} | 1/{:.0f} |{}\n", columnsOf(workload, advised, standing),
               sweepTime / 1000, everyTime / 1000, everyTime / sweepTime, holds ? "" : " MISSED");
    return holds;
}

bool checkLibrary(std::string_view library, Workload workload, int seed)
{
    const SceneSnapshot scene = sceneFor({workload, library, 2000, 3, static_cast<std::uint64_t>(seed)});
    const Setting advised = tune(scene, {}).value().advice.recommended.setting;
    // Larger trees take Node.js seconds a frame and gigabytes.
    const Standing standing = standingOf(scene, advised, 100'000, 15);
    const bool holds = standing.ratio() <= 1.25;
    fmt::print("| {} {}{}\n", library, columnsOf(workload, advised, standing), holds ? "" : " MISSED");
    return holds;
}

} // namespace

int main(int argc, char** argv)
try {
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    const int seed = argc > 1 ? parseWhole(argv[1]).value() : 1;
    constexpr std::string_view shared = "| Workload | Advised | Best | Best, ms | Advised / best |";
    bool holds = true;
    fmt::print("{} Sweep, s | Every setting, s | Sweep / every |\n|---|---|---|---|---|---|---|---|\n",
               shared);
    for (const Workload workload : standardWorkloads)
        holds &= checkGrid(workload, seed);
    holds &= checkGrid(Workload::Crossfire, seed);
    fmt::print("\n| Library {}\n|---|---|---|---|---|---|\n", shared);
    for (const std::string_view library : {"quadtree-js", "quadtree-ts"}) {
        for (const Workload workload : standardWorkloads)
            holds &= checkLibrary(library, workload, seed);
    }
    return holds ? 0 : 1;
} catch (const std::exception& problem) {
    std::fputs(problem.what(), stderr);
    return 2;
}
