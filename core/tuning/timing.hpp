#pragma once

// The grid is timed on the caller's thread, with nothing else of the sweep running.

#include "core/scene/playback.hpp"
#include "core/tuning/monitor.hpp"
#include "core/tuning/sweep.hpp"

namespace gridtune {

/// Times `current` and the rows whose estimates give them a chance of being near the best, and puts
/// the other estimates on the same scale.
Result<> timeFrontRunners(const Playback& playback, Sweep& sweep, Setting current, const Monitor& monitor);

/// Times one more row, in turns with the cheapest, and leaves the others as they are.
Result<> timeLatecomer(const Playback& playback, Sweep& sweep, Setting setting, const Monitor& monitor);

} // namespace gridtune
