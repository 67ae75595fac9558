#pragma once

#include "tests/benchmarks/peers/race.hpp"

namespace gridtune::benchmark {

/// How many times faster than the fastest peer gridtune must be, at 10,000 objects and at 100,000.
struct Floors {
    std::optional<double> small;
    std::optional<double> large;

    std::optional<double> at(int objects) const;
};

/// A race against the peers, with gridtune tuned as they are.
struct Contest {
    std::string_view name;
    Workload workload;
    Floors required;
    int dimensions = 2;
};

/// A race against the peers, with gridtune at its default setting.
struct GameScene {
    std::string_view name;
    double required; ///< The floor at both sizes.
    Staging staging;
};

std::span<const Contest> standardContests();
std::span<const GameScene> gameScenes();

/// That of a workload or a scene in 2D.
Population populationNamed(std::string_view name, int objects, std::uint64_t seed);

/// gridtune comes first. Unless it runs `alone`, the peers follow, and then the uniform grid.
std::vector<Score> raceOnWorkload(const Population& population, bool alone);
/// The same without the uniform grid, which needs a small world that holds every object.
std::vector<Score> raceOnScene(const Population& population, bool alone);

} // namespace gridtune::benchmark
