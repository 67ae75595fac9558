#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace gridtune {

enum class FileKind { Scene, Config, Recording, Pattern, Lesson };

/// By the first of its text, and by its name where that leaves a doubt. A config or a lesson passes for a
/// scene.
FileKind kindOfFile(const std::filesystem::path& path, std::string_view start);

/// Such as ".csv", in lower case.
std::string extensionOf(const std::filesystem::path& path);

} // namespace gridtune
