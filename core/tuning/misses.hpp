#pragma once

#include "core/tuning/monitor.hpp"
#include "core/tuning/sweep.hpp"
#include "core/tuning/tuned_scenes.hpp"

namespace gridtune {

/// What the first scene's target and setting miss over all frames, as `validate` would count it, in the scene
/// where that is the greatest share. It is quick for a target that cannot miss.
Result<Misses> missesOf(TunedScenes scenes, const Monitor& monitor = {});

} // namespace gridtune
