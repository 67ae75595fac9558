#pragma once

#include "core/formats/points/point_set.hpp"

#include <string>

namespace gridtune {

/// Every bounding volume of the points, with numbers that read back the same.
std::string fitJson(const PointSet& points);

/// The same for a terminal, rounded, after a table that compares the measures.
std::string fitText(const PointSet& points);

} // namespace gridtune
