#pragma once

#include "core/scene/error.hpp"

#include <filesystem>

namespace gridtune {

/// UTF-8, UTF-16 or Windows-1252 with any line ending, as UTF-8 with "\n" and no byte order mark.
Result<std::string> decodeText(std::string bytes);

/// A whole file, decoded. The error names the file.
Result<std::string> readText(const std::filesystem::path& path);

/// The line, from 1, that holds `text[offset]`.
std::size_t lineAt(std::string_view text, std::size_t offset);

} // namespace gridtune
