#pragma once

#include "core/tuning/monitor.hpp"
#include "core/tuning/sweep.hpp"

namespace gridtune {

/// What the scene's own target and setting miss over all frames, as `validate` would count it. It is quick
/// for a target that cannot miss.
Result<Misses> missesOf(const SceneSnapshot& scene, const Monitor& monitor = {});

} // namespace gridtune
