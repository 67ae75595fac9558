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

} // namespace gridtune
