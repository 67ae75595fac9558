#pragma once

#include "core/scene/playback.hpp"
#include "core/tuning/monitor.hpp"
#include "core/tuning/sweep.hpp"

namespace gridtune {

struct Counted {
    std::vector<Row> rows;  ///< Beside the settings, each with its counts, its loss and its estimate.
    bool anyStored = false; ///< Whether some frame has an object that is no query.
    double scanEstimate = 0;
};

struct CountRequest {
    const FrameSample& sample; ///< Without shares, nothing is estimated.
    std::span<const Setting> settings;
    Objective objective = Objective::Mean;
    SweepPhase phase = SweepPhase::Counting;
};

/// Counts the work of the scene's target under each setting, on all cores. A setting that passes a
/// limit is marked. It fails only for a frame that no setting could run.
Result<Counted> countSettings(const Playback& playback, const CountRequest& request, const Monitor& monitor);

} // namespace gridtune
