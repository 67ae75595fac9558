#pragma once

#include "core/scene/scene.hpp"

#include <functional>

namespace gridtune {

enum class FileKind { Scene, Config, Recording, Pattern };

struct LoadedScene {
    Scene scene;
    FileKind kind = FileKind::Scene;
    Warnings warnings{};
};

/// Reads the recording that a scene names, and completes the link: its absolute path and its source.
using RecordingLinker = std::function<Result<>(RecordingLink& link)>;

/// Reads and checks a scene, or a config as a scene with no objects. Without a linker, a scene that
/// names a recording is refused.
Result<LoadedScene> readScene(std::string_view text, const RecordingLinker& linker = {});

} // namespace gridtune
