#pragma once

#include "core/replay/adapter.hpp"
#include "core/targets/pipeline.hpp"

namespace gridtune {

/// Plays every frame through the user's code, in order, until `visit` returns false. A result has the frame,
/// its pairs, its query results, `touching` and its warnings, but no regions, counts or cost. If the code
/// fails, the error names the adapter and the frame, and has the runtime's own error.
Result<> replayEachFrame(const Adapter& adapter, const Setting& setting, const SceneSnapshot& scene,
                         const std::function<bool(const FrameResult&)>& visit,
                         const std::stop_token& stop = {});

/// The same for some of the frames, in the order given. One structure goes from each to the next.
Result<> replayFrames(const Adapter& adapter, const Setting& setting, const Playback& playback,
                      std::span<const int> frames, const std::function<bool(const FrameResult&)>& visit,
                      const std::stop_token& stop = {});

} // namespace gridtune
