#pragma once

#include "tests/benchmarks/peers/race.hpp"

namespace gridtune::benchmark {

/// A race of gridtune against itself.
struct Variant {
    std::string_view name;
    std::string_view workload; ///< Or scene.
    std::string_view baseline;
    /// Gives the variant's score, and then the baseline's.
    std::vector<Score> (*race)(const Population&);
    double allowed; ///< How many times the baseline's time it may take.
    bool boundsMemory = false;
    std::optional<int> objects{}; ///< If it has a size of its own.
};

std::span<const Variant> variants();

} // namespace gridtune::benchmark
