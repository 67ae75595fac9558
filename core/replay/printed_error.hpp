#pragma once

// From what a runtime or a compiler printed to a report of a size that fits a message. Each function leaves
// the folder `scratch` out of paths, since it is gone by the time that the user reads them.

#include "core/replay/replay_job.hpp"

#include <filesystem>

namespace gridtune {

/// The last error in a harness's standard error, without the stack frames of the harness and the runtime.
/// If no line names an error, the cause is empty and the output is the last few lines.
CodeFailure lastErrorIn(std::string_view printed, const std::filesystem::path& scratch);

/// The first lines that a compiler printed.
std::string firstLinesOf(std::string_view printed, const std::filesystem::path& scratch);

} // namespace gridtune
