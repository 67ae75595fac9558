#pragma once

#include "tests/benchmarks/queries/index.hpp"

namespace gridtune::benchmark::queries {

/// Whether two answers to a probe name the same objects. Ray hits must also be in the same order. The peers
/// have no rule for ties among neighbours, so one may stand for another that is as near, to float's
/// precision.
bool agree(const Answer& a, const Answer& b, const Probe& probe, const Scene& scene);

} // namespace gridtune::benchmark::queries
