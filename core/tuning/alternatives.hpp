#pragma once

#include "core/tuning/cost_source.hpp"

namespace gridtune {

/// The best row of a brief search in the counter's target. What is not swept keeps the value of `start`.
Result<SweepRow> bestSettingOf(const WorkCounter& counter, const Setting& start, const TuneOptions& options,
                               const Monitor& monitor);

/// Each other way to keep the structure up to date, and each other structure that misses nothing and has
/// weights for the same runtime. `source` is that of the sweep, and `baseline` one of its finalists. Costs
/// are on its scale.
Result<std::vector<TuningOption>> alternativesTo(const Sweep& sweep, const SweepRow& baseline,
                                                 CostSource& source, const SceneSampler& sampler,
                                                 const Monitor& monitor);

} // namespace gridtune
