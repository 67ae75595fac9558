#pragma once

#include "core/base/error.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace gridtune {

enum class FileKind { Scene, Config, Recording, Pattern, Lesson, Map };

/// By the first of its text, and by its name where that leaves a doubt. A config or a lesson passes for a
/// scene, and one of Tiled's tilesets or templates for a map.
FileKind kindOfFile(const std::filesystem::path& path, std::string_view start);

/// Whether a regular file is one of Tiled's maps, tilesets or templates.
bool isTiledFile(const std::filesystem::path& path);

/// Refuses, by the editor's name, a level that gridtune cannot read.
Result<> checkNotAForeignLevel(const std::filesystem::path& path, std::string_view start);

/// Such as ".csv", in lower case.
std::string extensionOf(const std::filesystem::path& path);

} // namespace gridtune
