#pragma once

// The speeds of runtimes differ a hundredfold. So the frames of a lap, and its limits, are fitted to `pace`:
// the fastest setting so far.

#include "core/tuning/known_settings.hpp"
#include "core/tuning/sample_laps.hpp"

namespace gridtune {

/// Whether one frame is long enough to time, and for a JIT to warm up in.
bool isSlowPace(const KnownSetting& pace);

/// The frames to time. Unless they must stand for the whole scene, they may be one short burst.
FrameSample affordableSample(const SceneSampler& sampler, const KnownSetting& pace, bool isForWholeScene,
                             int mostFrames);

/// For a first, rough time of one of so many settings.
LapRequest surveyRequest(const Setting& setting, const KnownSetting& pace, std::size_t settingCount,
                         bool mayAbandon);
/// For a time that decides.
LapRequest timingRequest(const KnownSetting& timed, const KnownSetting& pace, Load load);

} // namespace gridtune
