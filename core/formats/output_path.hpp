#pragma once

// Where the name of an output leads, and what may not be written there.

#include "core/base/error.hpp"

#include <filesystem>
#include <optional>

namespace gridtune {

inline constexpr int standardOutput = 1;
inline constexpr int standardError = 2;

/// Absolute and with links followed, even dangling ones, as far as that can be done.
std::filesystem::path resolved(const std::filesystem::path& path);

/// The open stream that a name stands for, if any. An empty path and "-" are standard output. "/dev/stderr",
/// "/dev/fd/3", a link to one of those, and the file that standard output is redirected to are streams too.
std::optional<int> descriptorOf(const std::filesystem::path& path);

/// Whether two outputs would go to one file or stream.
bool isSameOutput(const std::filesystem::path& a, const std::filesystem::path& b);

/// The extensions, in lower case, of the name and of the file that it leads to. That of ".gridtune" is the
/// whole name.
std::vector<std::string> extensionsOf(const std::filesystem::path& destination);

/// Refuses a destination that is, under any name, one of the files that the output comes from.
Result<> checkNotAnInput(const std::filesystem::path& destination,
                         const std::vector<std::filesystem::path>& inputs);

/// Refuses the name of a scene or a lesson, for an output that is neither.
Result<> checkNotASceneName(const std::filesystem::path& destination);

} // namespace gridtune
