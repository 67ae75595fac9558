#pragma once

#include "core/targets/rules.hpp"

namespace gridtune {

/// Those of the library's grid, in the numbers that the frame runs in.
std::unique_ptr<Rules> makeGridRules(const Frame& frame, std::span<const Bounds> boxes, const Guest& guest);

} // namespace gridtune
