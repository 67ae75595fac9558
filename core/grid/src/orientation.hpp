#pragma once

#include <gridtune/geometry.hpp>

namespace gridtune::detail {

/// The sign of `cross(b - a, c - a)`, without rounding error: 0 only if the points are truly on one line.
int orientation(Vec<2, double> a, Vec<2, double> b, Vec<2, double> c);

} // namespace gridtune::detail
