#pragma once

#include "core/formats/point_set.hpp"
#include "core/scene/error.hpp"

namespace gridtune {

/// A table with two or three numbers a row, or with a header that says which columns are the coordinates.
Result<PointSet> parsePointList(std::string_view text);

} // namespace gridtune
