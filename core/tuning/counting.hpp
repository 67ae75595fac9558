#pragma once

#include "core/scene/playback.hpp"
#include "core/tuning/monitor.hpp"
#include "core/tuning/sweep.hpp"

namespace gridtune {

struct Counted {
    std::vector<Row> rows;   ///< Beside the settings, each with its counts, its loss and its estimate.
    std::size_t objects = 0; ///< Summed over the frames.
    double scanEstimate = 0;
};

struct CountRequest {
    std::span<const int> frames; ///< Rising.
    std::span<const Setting> settings;
    Objective objective = Objective::Mean;
    Stage stage = Stage::Counting;
};

/// Counts the work of the scene's target under each setting, on all cores. A setting that passes a
/// limit is marked. It fails only for a frame that no setting could run.
Result<Counted> countSettings(const Playback& playback, const CountRequest& request, const Monitor& monitor);

/// Whether a frame's cost counts. A tree that lasts is built from nothing only once, in the first
/// frame, which so counts only when it is alone.
bool hasTypicalCost(const Playback& playback, int frame);

} // namespace gridtune
