#pragma once

#include "core/formats/choice_json.hpp"
#include "core/formats/file_kind.hpp"

#include <functional>

namespace gridtune {

struct LoadedScene {
    Scene scene;
    FileKind kind = FileKind::Scene;
    Warnings warnings{};
    Setting fromConfig{}; ///< The values of a config that was applied to the scene.
};

/// Reads the recording that a scene names, and completes the link: its absolute path and its source.
/// `version` is that of the scene's file.
using RecordingLinker = std::function<Result<>(RecordingLink& link, int version)>;

/// Reads the keys that a lesson has beside those of its scene, which has been checked by then.
using LessonKeysReader = std::function<void(const JsonValue& root, const Scene& scene)>;

/// Reads and checks a scene, the scene of a lesson, or a config as a scene with no objects. Without a
/// linker, a scene that names a recording is refused.
Result<LoadedScene> readScene(std::string_view text, const RecordingLinker& linker = {},
                              const LessonKeysReader& readLessonKeys = {});

} // namespace gridtune
