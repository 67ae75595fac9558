#pragma once

#include "core/base/error.hpp"
#include "core/formats/points/point_set.hpp"

namespace gridtune {

/// A table with two or three numbers a row, or with a header that says which columns are the coordinates.
/// A header that counts the points adds to `notes`, since it may look like one of them.
Result<PointSet> parsePointList(std::string_view text, Warnings& notes);

} // namespace gridtune
