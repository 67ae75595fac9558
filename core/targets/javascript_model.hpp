#pragma once

// npm's @timohausmann/quadtree-js 1.2.6 and quadtree-ts 2.3.0, as used with rectangles. They build the same
// tree, faults included.

#include "core/targets/target.hpp"

namespace gridtune {

std::unique_ptr<Target> makeJavaScriptModel();
std::unique_ptr<Rules> makeJavaScriptRules(const Frame& frame, std::span<const Bounds> boxes,
                                           const Guest& guest);

} // namespace gridtune
