#pragma once

#include "core/scene/scene.hpp"

#include <stop_token>

namespace gridtune {

/// Reads decoded text as a table with one row for each object in each frame.
Result<std::shared_ptr<const FrameSource>> readRecording(std::string_view text, const ImportOptions& options,
                                                         Warnings& warnings,
                                                         const std::stop_token& stop = {});

} // namespace gridtune
