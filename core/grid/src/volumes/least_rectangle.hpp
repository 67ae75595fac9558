#pragma once

#include "wide_vec.hpp"

#include <span>

namespace gridtune::detail {

struct LeastRectangle {
    WideAxes<2> axes{{{1, 0}, {0, 1}}};
    WideVec<2> size;
};

/// The rectangle of least area around points, which must be finite and at least one.
LeastRectangle leastRectangleOf(std::span<const WideVec<2>> points);

} // namespace gridtune::detail
