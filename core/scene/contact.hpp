#pragma once

#include "core/scene/shape.hpp"

namespace gridtune {

/// The exact test. Shapes are closed, so touching counts.
bool touches(const Geometry& a, const Geometry& b);

/// What an implementation means to make of boxes that meet only at their edges.
enum class Touching { Collides, IsApart };

} // namespace gridtune
