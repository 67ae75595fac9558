#pragma once

#include "tests/benchmarks/peers/race.hpp"

namespace gridtune::benchmark {

// Each of these tunes its contenders, and then races them.

/// gridtune comes first. Unless it runs `alone`, the peers follow, and then the uniform grid.
std::vector<Score> raceAgainstPeers(const Population& population, bool alone);
/// gridtune in Fixed, and then in float.
std::vector<Score> raceFixedAgainstFloat(const Population& population);
/// gridtune with churn, and then without.
std::vector<Score> raceChurnAgainstCalm(const Population& population);

} // namespace gridtune::benchmark
