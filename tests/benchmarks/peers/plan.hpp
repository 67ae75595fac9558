#pragma once

#include "tests/benchmarks/peers/clip.hpp"

namespace gridtune::benchmark {

/// How long a race is.
struct Plan {
    int warmUpFrames;
    int lookAheadWarmUpFrames; ///< Fewer where they cost too much: fat boxes start in their steady state.
    int timedFrames;
    int laps;

    int warmUpFor(History history) const;
};

Plan racePlan(const Population& population);
/// The same frames, in fewer laps.
Plan scenePlan(const Population& population);
/// For a race among the values of a knob.
Plan searchPlan(const Population& population);

template <int Dim, class Scalar = float>
Clip<Dim, Scalar> clipFor(const Population& population, const Plan& plan)
{
    // One more frame, to start from.
    Clip<Dim> clip = clipOf<Dim>(population, plan.warmUpFrames + 1, plan.timedFrames);
    if constexpr (std::is_same_v<Scalar, Fixed>)
        return inFixed(clip);
    else
        return clip;
}

} // namespace gridtune::benchmark
