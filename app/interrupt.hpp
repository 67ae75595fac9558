#pragma once

// Ctrl+C, a hang-up or a request to terminate ends the program at once, after this cleaning up.

#include <filesystem>

namespace gridtune::app {

/// Names the one temporary file to remove. Call it once.
void removeOnInterrupt(const std::filesystem::path& path);
/// Names the one process group to kill, or with 0 none.
void killOnInterrupt(int processGroup);

} // namespace gridtune::app
