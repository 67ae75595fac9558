#pragma once

#include "core/base/error.hpp"
#include "core/formats/points/point_set.hpp"

#include <filesystem>

namespace gridtune {

/// A list with two or three numbers a line, or the vertices of an OBJ mesh. The error and the notes
/// name the file.
Result<PointSet> readPoints(const std::filesystem::path& path, Warnings& notes);

} // namespace gridtune
