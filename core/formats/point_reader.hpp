#pragma once

#include "core/formats/point_set.hpp"
#include "core/scene/error.hpp"

#include <filesystem>

namespace gridtune {

/// A list with two or three numbers a line, or the vertices of an OBJ mesh. The error names the file.
Result<PointSet> readPoints(const std::filesystem::path& path);

} // namespace gridtune
