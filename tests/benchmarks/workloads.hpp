#pragma once

#include "core/scene/scene.hpp"

namespace gridtune::benchmark {

/// resources/manual/performance.md describes the first five. A horde is one dense blob.
enum class Workload { Uniform, Clustered, Bullets, Mixed, Static, Horde };
inline constexpr Names<Workload, 6> workloadNames{
    {"uniform", "clustered", "bullets", "mixed", "static", "horde"}};
inline constexpr std::array standardWorkloads{Workload::Uniform, Workload::Clustered, Workload::Bullets,
                                              Workload::Mixed, Workload::Static};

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
