#pragma once

#include "core/targets/target_kind.hpp"

namespace gridtune {

/// The library's own grid, moved from frame to frame as a game would move it.
TargetKind gridKind();

/// A grid that misses nothing, and is quick whatever the size of the world.
TargetChoice faithfulChoice();

} // namespace gridtune
