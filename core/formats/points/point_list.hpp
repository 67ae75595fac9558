#pragma once

#include "core/base/error.hpp"
#include "core/formats/points/point_set.hpp"

namespace gridtune {

/// A table with two or three numbers a row, or with a header that says which columns are the coordinates.
Result<PointSet> parsePointList(std::string_view text);

} // namespace gridtune
