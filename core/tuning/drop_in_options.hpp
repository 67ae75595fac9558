#pragma once

#include "core/replay/adapter.hpp"
#include "core/tuning/cost_source.hpp"

namespace gridtune {

struct DropInOptions {
    std::vector<TuningOption> options{};
    Warnings failures{}; ///< A sentence for each that could not be timed.
};

/// Each drop-in of the adapter's language that can run the scene, apart from the adapter itself, at its best
/// setting and upkeep in the same runtime. `baseline` is a finalist of `source`, and costs are on its scale.
/// After a stop, the result means nothing.
DropInOptions dropInsBeside(const Adapter& adapter, const SweepRow& baseline, CostSource& source,
                            const SceneSampler& sampler, Objective objective, const Monitor& monitor);

} // namespace gridtune
