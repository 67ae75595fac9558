#pragma once

// A config that is written says on standard error if its setting misses collisions.

#include "core/tuning/sweep.hpp"

namespace gridtune::app {

/// Silent if nothing is missed.
void warnOfMisses(const std::string& implementation, const std::string& setting, const Misses& misses);
/// Counts them first, with progress on a terminal.
void warnOfMisses(const SceneSnapshot& scene);

} // namespace gridtune::app
