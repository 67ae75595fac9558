#pragma once

#include "core/scene/scene.hpp"
#include "tests/benchmarks/simulation.hpp"

namespace gridtune::benchmark {

/// What a game asks of its structure.
enum class Usage {
    Pairs,  ///< Every object queries with its own shape, or every bullet if there are any.
    Cursor, ///< One small box, and nothing else.
    Views,  ///< A few large boxes.
    Ranges, ///< A circle around every third object.
    Rays    ///< A ray from every tenth object.
};

struct Recipe {
    Workload workload;
    std::string_view target;
    int objects;
    int frames;
    std::uint64_t seed;
    Usage usage = Usage::Pairs;
    bool isRound = false; ///< Whether its objects are circles, and not boxes.
    int movesOneIn = 1;   ///< The other objects stay where they start.
};

/// A recording, held in memory. Its setting is a poor one, so that the tuner cannot just keep it.
SceneSnapshot sceneFor(const Recipe& recipe);

} // namespace gridtune::benchmark
