#pragma once

#include "tests/benchmarks/peers/plan.hpp"
#include "tests/benchmarks/peers/race.hpp"

namespace gridtune::benchmark {

/// The entrant at the best setting that a search finds, for a clip that follows the population's `racePlan`.
/// The search has a seed of its own, so that nothing is tuned on the frames that it is timed on.
template <int Dim, class Scalar>
Runner tunedRunner(const Entrant<Dim, Scalar>& entrant, const Population& population,
                   const Clip<Dim, Scalar>& clip);

} // namespace gridtune::benchmark
