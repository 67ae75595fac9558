#pragma once

#include "core/tuning/cost_source.hpp"

namespace gridtune {

/// The settings that differ from `setting` in one parameter that needs other code.
std::vector<Setting> otherUpkeeps(const Sweep& sweep, const Setting& setting);

/// The best row of a search with that source. What is not swept keeps the value of `start`.
Result<SweepRow> bestSettingOf(CostSource& source, const TargetKind* target, Parameters parameters,
                               const Setting& start, const TuneOptions& options, const SceneSampler& sampler,
                               const Monitor& monitor);
/// The same for a brief search in the counter's target.
Result<SweepRow> bestSettingOf(const WorkCounter& counter, const Setting& start, const TuneOptions& options,
                               const Monitor& monitor);

/// Each other way to keep the structure up to date, and each other structure that misses nothing and has
/// weights for the same runtime. `source` is that of the sweep, and `baseline` one of its finalists. Costs
/// are on its scale.
Result<std::vector<TuningOption>> alternativesTo(const Sweep& sweep, const SweepRow& baseline,
                                                 CostSource& source, const SceneSampler& sampler,
                                                 const Monitor& monitor);

} // namespace gridtune
