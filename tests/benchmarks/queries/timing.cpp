#include "tests/benchmarks/queries/timing.hpp"

#include "core/base/stopwatch.hpp"
#include "tests/benchmarks/peers/heap.hpp"
#include "tests/benchmarks/queries/answers.hpp"

#include <fmt/format.h>

#include <numeric>

namespace gridtune::benchmark::queries {
namespace {

/// A large index takes more than one lap to get back into the cache after the others' turns.
constexpr int lapsPerTurn = 3;
constexpr std::size_t partsPerLap = 16;

using Nanoseconds = std::chrono::nanoseconds;
using PartTimes = std::array<Nanoseconds, partsPerLap>;

Nanoseconds timeProbes(const Query& query, const Runner& runner, std::size_t begin, std::size_t end)
{
    const auto probes = std::span(runner.scene->probes).subspan(begin, end - begin);
    const Nanoseconds start = threadTime();
    for (const Probe& probe : probes)
        query.ask(*runner.index, probe);
    return threadTime() - start;
}

void takeTurn(const Query& query, const Runner& runner, std::size_t probes, PartTimes& best)
{
    const auto startOf = [&](std::size_t part) { return probes * part / partsPerLap; };
    for (int lap = 0; lap < lapsPerTurn; ++lap) {
        for (std::size_t part = 0; part < partsPerLap; ++part)
            best[part] = std::min(best[part], timeProbes(query, runner, startOf(part), startOf(part + 1)));
    }
}

} // namespace

std::size_t warmUp(const Query& query, std::span<const Runner> runners, double milliseconds)
{
    constexpr std::size_t probesPerReading = 64;
    std::size_t probes = runners.front().scene->probes.size();
    for (const Runner& runner : runners) {
        timeProbes(query, runner, 0, 1); // The first query may finish building the index.
        std::chrono::duration<double, std::milli> left(milliseconds);
        std::size_t done = 0;
        while (done < probes && left.count() > 0) {
            const std::size_t end = std::min(done + probesPerReading, probes);
            left -= timeProbes(query, runner, done, end);
            done = end;
        }
        probes = done;
    }
    return probes;
}

void checkAnswers(const Query& query, const Runner& runner, const Runner& reference, std::size_t probes)
{
    const Scene& scene = *runner.scene;
    for (const Probe& probe : std::span(scene.probes).first(probes)) {
        if (!agree(query.ask(*reference.index, probe), query.ask(*runner.index, probe), probe, scene)) {
            throw std::runtime_error(fmt::format(
                "{} ({}) and {} ({}) differ on {} from ({}, {})", runner.library, runner.setup->name,
                reference.library, reference.setup->name, query.name, probe.point.x, probe.point.y));
        }
    }
}

std::vector<Timing> timeInTurns(const Query& query, std::span<const Runner> runners, std::size_t probes,
                                int rounds)
{
    std::vector<Timing> timings;
    std::vector<PartTimes> best(runners.size());
    for (std::size_t turn = 0; turn < runners.size(); ++turn) {
        timings.push_back({runners[turn].library, runners[turn].setup});
        best[turn].fill(Nanoseconds::max());
    }
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t turn = 0; turn < runners.size(); ++turn) {
            const std::size_t allocationsBefore = allocationCount();
            takeTurn(query, runners[turn], probes, best[turn]);
            timings[turn].allocations += allocationCount() - allocationsBefore;
        }
    }
    for (std::size_t turn = 0; turn < runners.size(); ++turn) {
        const Nanoseconds total = std::reduce(best[turn].begin(), best[turn].end());
        timings[turn].nanoseconds = static_cast<double>(total.count()) / static_cast<double>(probes);
    }
    return timings;
}

} // namespace gridtune::benchmark::queries
