#pragma once

#include "core/scene/plane.hpp"

namespace gridtune {

/// The sign of `cross(b - a, c - a)`, without rounding error: 0 only if the points are truly on one line.
int orientation(Point a, Point b, Point c);

} // namespace gridtune
