#pragma once

#include "core/scene/frame.hpp"

namespace gridtune {

/// The exact test. Shapes are closed, so touching counts.
/// In fixed numbers, balls and upright boxes are tested in integers.
bool touches(const Geometry& a, const Geometry& b, Numbers numbers = Numbers::Float);
/// The same for shapes whose bounds are known to overlap.
bool touchesWithinBounds(const Geometry& a, const Geometry& b, Numbers numbers);

/// Whether two bodies collide in their frame. Swept ones move together in time, and any other stands still.
bool touches(const Body& a, const Body& b, Numbers numbers);
/// The same for bodies whose boxes, which are around their paths, are known to overlap.
bool touchesWithinBounds(const Body& a, const Body& b, Numbers numbers);

/// What an implementation means to make of boxes that meet only at their edges.
enum class Touching { Collides, IsApart };

} // namespace gridtune
