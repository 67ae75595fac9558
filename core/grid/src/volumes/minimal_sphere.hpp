#pragma once

#include "wide_vec.hpp"

#include <span>

namespace gridtune::detail {

/// The centre of the smallest sphere around some `LocalPoints`.
template <int Dim>
WideVec<Dim> minimalCenter(std::span<const WideVec<Dim>> points);

} // namespace gridtune::detail
