#pragma once

#include "core/targets/tree_rules.hpp"

namespace gridtune {

/// Those of the library's grid, in the numbers that the frame runs in.
std::unique_ptr<TreeRules> makeGridRules(const Frame& frame, std::span<const Bounds> boxes);

} // namespace gridtune
