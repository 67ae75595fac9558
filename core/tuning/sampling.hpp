#pragma once

#include "core/scene/playback.hpp"
#include "core/tuning/monitor.hpp"

namespace gridtune {

/// A longer scene is sampled.
inline constexpr int mostFramesUsed = 120;
inline constexpr int framesInBurst = 10;

/// Indices below `count`, rising: all of them if `bursts` bursts of `length` would cover them, and
/// otherwise a burst from the middle of each equal part. The part that holds `needed` has its burst there.
std::vector<int> sampleInBursts(int count, int bursts, int length, std::optional<int> needed = {});

/// The first of the frames with the most objects and overlapping boxes together.
Result<int> heaviestFrame(const Playback& playback, const Monitor& monitor);

/// `frames` cut into runs of consecutive ones, short enough to keep all cores busy.
std::vector<std::span<const int>> runsOf(std::span<const int> frames);

/// A tree that loses nothing, and is quick whatever the size of the world.
GridChoice faithfulChoice();

} // namespace gridtune
