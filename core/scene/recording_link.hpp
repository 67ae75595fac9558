#pragma once

#include "core/scene/frame_source.hpp"

#include <filesystem>

namespace gridtune {

struct RecordingLink {
    std::filesystem::path path; ///< Absolute, or empty if there are `rows`.
    ImportOptions options{};
    std::shared_ptr<const FrameSource> source{};
    /// The text of a recording that has no file, such as a pasted one. It is saved in the scene.
    std::shared_ptr<const std::string> rows{};
    /// The scene's names for the source's layers, which may differ from its own in letter case.
    std::vector<std::string> layers{};

    bool operator==(const RecordingLink&) const = default;
};

} // namespace gridtune
