#pragma once

#include "core/scene/shape.hpp"

namespace gridtune {

/// The exact test. Shapes are closed, so touching counts.
bool touches(const Geometry& a, const Geometry& b);

} // namespace gridtune
