#pragma once

#include <gridtune/geometry.hpp>

#include <variant>
#include <vector>

namespace gridtune {

/// At least one point, each within the limit of coordinates.
using PointSet = std::variant<std::vector<Vec<2, double>>, std::vector<Vec<3, double>>>;

} // namespace gridtune
