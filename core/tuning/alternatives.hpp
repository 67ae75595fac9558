#pragma once

#include "core/tuning/cost_source.hpp"
#include "core/tuning/workload.hpp"

namespace gridtune {

/// The source that fits the target, for each scene.
CostSources costSourcesOf(const Workload& workload, const TargetKind& kind, const Weights& weights,
                          double maxMissed, Effort effort);

/// The settings that differ from `setting` in one parameter that needs other code.
std::vector<Setting> otherUpkeeps(const Sweep& sweep, const Workload& workload, const Setting& setting);

/// The best setting of a search with those sources, as its row in each scene. What is not swept keeps the
/// value of `start`.
Result<std::vector<SweepRow>> bestSettingOf(const CostSources& sources, const TargetKind* target,
                                            Parameters parameters, const Setting& start,
                                            const TuneOptions& options, const Workload& workload,
                                            const Monitor& monitor);
/// The same for a brief search in that target.
Result<std::vector<SweepRow>> bestSettingOf(const TargetKind& kind, const Weights& weights,
                                            const Setting& start, const TuneOptions& options,
                                            const Workload& workload, const Monitor& monitor);

/// Each other way to keep the structure up to date, and each other structure that misses nothing and has
/// weights for the same runtime. `sources` are those of the sweep, and `baseline` is one of its finalists.
/// Costs are on its scale.
Result<std::vector<TuningOption>> alternativesTo(const Sweep& sweep, const Setting& baseline,
                                                 const CostSources& sources, const Workload& workload,
                                                 const Monitor& monitor);

} // namespace gridtune
