#pragma once

#include "core/scene/simulation/play_state.hpp"

namespace gridtune {

enum class Sweeping { AsInScene, All };

/// The bodies of frame `index`, with their roles, and the queries of its recording. `state` is that frame's,
/// or an empty one for a scene that needs none.
Result<Frame> makeFrame(const PreparedScene& prepared, const PlayState& state, int index, Sweeping sweeping);

} // namespace gridtune
