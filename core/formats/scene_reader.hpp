#pragma once

#include "core/formats/file_kind.hpp"
#include "core/scene/scene.hpp"

#include <functional>

namespace gridtune {

class JsonValue;

struct LoadedScene {
    Scene scene;
    FileKind kind = FileKind::Scene;
    Warnings warnings{};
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

/// The "target" key of `json`, if it has one. A target that cannot run the scene is an error there.
void readTarget(const JsonValue& json, Scene& scene);

} // namespace gridtune
