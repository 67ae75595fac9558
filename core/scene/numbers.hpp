#pragma once

#include "core/scene/query.hpp"

namespace gridtune {

/// What the grid and the tests of balls and upright boxes compute in.
enum class Numbers { Float, Fixed };
inline constexpr Names<Numbers, 2> numbersNames{{"float", "fixed"}};

// A double that is rounded to Fixed is still a double, so a rounded scene needs no other types.

Point roundedToFixed(Point point);
/// To the nearest Fixed, but for the size of an upright box.
Shape roundedToFixed(Shape shape);
/// Its place, and all of a ball or an upright box. A figure's outline is taken to be rounded already.
Geometry roundedToFixed(const Geometry& geometry);
Query roundedToFixed(Query query);

} // namespace gridtune
