#pragma once

#include "core/formats/file_stamp.hpp"
#include "core/formats/overrides.hpp"
#include "core/formats/recording/import_report.hpp"
#include "core/formats/scene_reader.hpp"
#include "core/formats/tiled/map_report.hpp"

#include <stop_token>

namespace gridtune {

/// Opens a scene, a config, a recording, a bullet pattern or a map as a checked scene. Errors and warnings
/// name their file.
Result<LoadedScene> loadScene(const std::filesystem::path& path, const Overrides& overrides = {},
                              const std::stop_token& stop = {});

/// For a caller that can ask the user about a recording or a map.
struct LoadAttempt {
    Result<LoadedScene> loaded{}; ///< Its warnings leave out the reports.
    /// The one that the file is or links to. It has no source if it is the reason for a failure.
    std::optional<RecordingLink> recording{};
    ImportReport report{};
    std::optional<MapReport> map{}; ///< If the file is one.
    // Taken before reading, so that a change during it shows as one.
    FileStamp fileStamp{};
    FileStamp recordingStamp{};

    /// After a success: the warnings and the reports, as `loadScene` gives them.
    Warnings allWarnings(const std::filesystem::path& path) const;
};

LoadAttempt attemptLoad(const std::filesystem::path& path, const Overrides& overrides = {},
                        const std::stop_token& stop = {});

/// Gives `loaded` the world, the setting, the numbers and the layers of the config at `path`, and adds its
/// warnings.
Result<> applyConfig(LoadedScene& loaded, const std::filesystem::path& path);

} // namespace gridtune
