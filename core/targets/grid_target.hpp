#pragma once

#include "core/targets/target.hpp"

namespace gridtune {

/// The library's own grid, moved from frame to frame as a game would move it.
std::unique_ptr<Target> makeGridTarget();

} // namespace gridtune
