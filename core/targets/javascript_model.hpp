#pragma once

// Two npm packages, as used with rectangles. They build the same tree, faults included.

#include "core/targets/target.hpp"

namespace gridtune {

/// @timohausmann/quadtree-js 1.2.6.
std::unique_ptr<Target> makeQuadtreeJsModel();
/// @timohausmann/quadtree-ts 2.3.0.
std::unique_ptr<Target> makeQuadtreeTsModel();
/// Those of both.
std::unique_ptr<Rules> makeJavaScriptRules(const Frame& frame, std::span<const Bounds> boxes,
                                           const Guest& guest);

} // namespace gridtune
