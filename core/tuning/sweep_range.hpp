#pragma once

#include "core/tuning/workload.hpp"

namespace gridtune {

/// A sweep that has its axes and a row for each setting, with nothing measured yet. What is not swept keeps
/// the value of `current`. A length is swept only if the scenes are played, over a range that suits them all.
/// The sweep of several scenes is a joint one. Fails if there are more settings than the limit allows.
Result<Sweep> planSweep(const TargetKind* target, Parameters parameters, const Setting& current,
                        const TuneOptions& options, const Workload& workload);

} // namespace gridtune
