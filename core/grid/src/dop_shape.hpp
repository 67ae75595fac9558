#pragma once

#include <gridtune/convex.hpp>

namespace gridtune::detail {

/// The corners, which are rounded to the nearest number, not outward.
template <class Scalar>
Hull<Scalar> outlineOf(const Dop<2, Scalar>& dop);

} // namespace gridtune::detail
