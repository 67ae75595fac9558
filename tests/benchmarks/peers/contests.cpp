#include "tests/benchmarks/peers/contests.hpp"

#include "tests/benchmarks/peers/entrants.hpp"
#include "tests/benchmarks/peers/tuning.hpp"

namespace gridtune::benchmark {
namespace {

constexpr std::array contests{
    Contest{"uniform", Workload::Uniform, {6, 12}},  Contest{"clustered", Workload::Clustered, {6, 14}},
    Contest{"bullets", Workload::Bullets, {5, 4}},   Contest{"mixed", Workload::Mixed, {3.3, 8}},
    Contest{"static", Workload::Static, {1.9, 3.5}}, Contest{"3D", Workload::Uniform, {.large = 4}, 3},
};

constexpr std::array scenes{
    GameScene{"outside", 2, {.offsetX = 2}},
    GameScene{"corner", 2, {.offsetX = 2, .offsetY = 2}},
    GameScene{"towns", 2, {.townSize = 2000, .worldSide = 1'000'000}},
    GameScene{"tiles100", 0.7, {.moversOnTiles = 100}},
    GameScene{"tiles1000", 1.2, {.moversOnTiles = 1000}},
    GameScene{"fast", 3, {.stride = 20}},
    GameScene{"rebuild", 3, {.startsAfresh = true}},
    GameScene{"runner", 2, {.drift = 1.0 / 20, .worldSide = 0}},
    GameScene{"walls", 1, {.wallsOneIn = 100}},
};

template <int Dim>
std::vector<Runner> runnersFor(const Entrant<Dim>& grid, const Population& population, const Clip<Dim>& clip,
                               bool alone)
{
    std::vector runners{tunedRunner(grid, population, clip)};
    if (!alone) {
        for (const Entrant<Dim>& peer : peers<Dim>(clip.cast.coherence))
            runners.push_back(tunedRunner(peer, population, clip));
    }
    return runners;
}

template <int Dim>
std::vector<Score> raceIn(const Population& population, bool alone)
{
    const Plan plan = racePlan(population);
    const Clip<Dim> clip = clipFor<Dim>(population, plan);
    std::vector<Runner> runners = runnersFor(gridtuneGrid<Dim, float>(), population, clip, alone);
    if (!alone)
        runners.push_back(tunedRunner(uniformGrid<Dim>(), population, clip));
    return race(runners, plan.laps);
}

} // namespace

std::optional<double> Floors::at(int objects) const
{
    if (objects == 10'000)
        return small;
    return objects == 100'000 ? large : std::nullopt;
}

std::span<const Contest> standardContests()
{
    return contests;
}

std::span<const GameScene> gameScenes()
{
    return scenes;
}

Population populationNamed(std::string_view name, int objects, std::uint64_t seed)
{
    for (const GameScene& scene : scenes) {
        if (scene.name == name)
            return {.objects = objects, .seed = seed, .staging = scene.staging};
    }
    return {workloadNames.parse(name).value(), objects, seed};
}

std::vector<Score> raceOnWorkload(const Population& population, bool alone)
{
    return population.dimensions == 3 ? raceIn<3>(population, alone) : raceIn<2>(population, alone);
}

std::vector<Score> raceOnScene(const Population& population, bool alone)
{
    const Plan plan = scenePlan(population);
    const Clip<2> clip = clipFor<2>(population, plan);
    return race(runnersFor(untunedGrid(), population, clip, alone), plan.laps);
}

} // namespace gridtune::benchmark
