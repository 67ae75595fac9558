#pragma once

// The three quadtrees, or octrees, that games most often write for themselves.

#include "core/targets/target.hpp"

namespace gridtune {

/// An object is in the leaf that holds its centre, and meets only that leaf's objects.
std::unique_ptr<Target> makeClassicModel();
/// An object is in the deepest cell that holds its whole box, and meets those above and below it.
std::unique_ptr<Target> makeEnclosingModel();
/// An object goes by its centre for as long as it fits a cell grown to twice its size, and meets the
/// objects of every cell whose grown bounds it touches.
std::unique_ptr<Target> makeLooseModel();

std::unique_ptr<Rules> makeClassicRules(const Frame& frame, std::span<const Bounds> boxes,
                                        const Guest& guest);
std::unique_ptr<Rules> makeEnclosingRules(const Frame& frame, std::span<const Bounds> boxes,
                                          const Guest& guest);
std::unique_ptr<Rules> makeLooseRules(const Frame& frame, std::span<const Bounds> boxes, const Guest& guest);

} // namespace gridtune
