#pragma once

#include "wide_vec.hpp"

#include <span>

namespace gridtune::detail {

/// The axes of a box of little volume around some `LocalPoints`.
WideAxes<3> searchBoxAxes(std::span<const WideVec<3>> points);

} // namespace gridtune::detail
