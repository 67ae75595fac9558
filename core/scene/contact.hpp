#pragma once

#include "core/scene/numbers.hpp"

namespace gridtune {

/// The exact test. Shapes are closed, so touching counts.
/// In fixed numbers, balls and upright boxes are tested in integers.
bool touches(const Geometry& a, const Geometry& b, Numbers numbers = Numbers::Float);
/// The same for shapes whose bounds are known to overlap.
bool touchesWithinBounds(const Geometry& a, const Geometry& b, Numbers numbers);

/// What an implementation means to make of boxes that meet only at their edges.
enum class Touching { Collides, IsApart };

} // namespace gridtune
