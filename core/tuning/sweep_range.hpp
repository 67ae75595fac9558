#pragma once

#include "core/tuning/sampling.hpp"

namespace gridtune {

/// A sweep that has its axes and a row for each setting, with nothing measured yet. What is not swept keeps
/// the value of `current`. A length is swept only if there is a `sampler`, whose scene gives it a scale.
/// Fails if there are more settings than the limit allows.
Result<Sweep> planSweep(const TargetKind* target, Parameters parameters, const Setting& current,
                        const TuneOptions& options, const SceneSampler* sampler);

} // namespace gridtune
