#pragma once

#include "core/scene/playback.hpp"
#include "core/tuning/monitor.hpp"
#include "core/tuning/sweep.hpp"

namespace gridtune {

/// 0 to `count - 1`.
std::vector<int> allFrames(int count);

/// Indices below `count`, rising: all of them if `bursts` bursts of `length` would cover them, and
/// otherwise a burst from the middle of each equal part. The part that holds `needed` has its burst there.
std::vector<int> sampleInBursts(int count, int bursts, int length, std::optional<int> needed = {});

/// All frames of a short scene. Of a long one, bursts that include the frame with the most objects and
/// overlapping boxes. Each frame is then stood for by the sampled ones that are nearest to it in that load.
Result<FrameSample> sampleOf(const Playback& playback, const Monitor& monitor);

/// Whether a frame's cost counts. A tree that lasts is built from nothing only once, in the first
/// frame, which so counts only when it is alone.
bool hasTypicalCost(const Playback& playback, int frame);

/// `frames` cut into runs of consecutive ones, short enough to keep all cores busy.
std::vector<std::span<const int>> runsOf(std::span<const int> frames);

/// A tree that loses nothing, and is quick whatever the size of the world.
TargetChoice faithfulChoice();

} // namespace gridtune
