#pragma once

#include "tests/benchmarks/queries/testbed.hpp"

namespace gridtune::benchmark::queries {

struct Timing {
    std::string_view library;
    const Setup* setup = nullptr;
    double nanoseconds = 0;      ///< For one query.
    std::size_t allocations = 0; ///< In all the timed laps.
};

/// Runs each over its scene's probes until `milliseconds` have passed, which also lets its buffers grow.
/// Returns how many probes all of them got through.
std::size_t warmUp(const Query& query, std::span<const Runner> runners, double milliseconds);

/// Throws unless the runner answers the first `probes` as the reference does.
void checkAnswers(const Query& query, const Runner& runner, const Runner& reference, std::size_t probes);

/// In each round, each runner has a turn of a few laps over the first `probes`. A lap is timed in parts, and
/// the best time of each part counts, so that an interruption spoils little.
std::vector<Timing> timeInTurns(const Query& query, std::span<const Runner> runners, std::size_t probes,
                                int rounds);

} // namespace gridtune::benchmark::queries
