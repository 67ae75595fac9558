#pragma once

#include "core/scene/scene.hpp"
#include "tests/benchmarks/simulation.hpp"

namespace gridtune::benchmark {

struct Recipe {
    Workload workload;
    std::string_view target;
    int objects;
    int frames;
    std::uint64_t seed;
};

/// A recording of boxes, held in memory. Its setting is a poor one, so that the tuner cannot just keep it.
SceneSnapshot sceneFor(const Recipe& recipe);

} // namespace gridtune::benchmark
