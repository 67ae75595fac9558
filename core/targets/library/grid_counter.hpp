#pragma once

#include "core/targets/target.hpp"

namespace gridtune {

/// Lets one grid take each setting in turn, and report its own cells, entries and tests.
std::unique_ptr<FrameCounter> makeGridCounter(const FrameInput& input, const Truth& truth);

} // namespace gridtune
