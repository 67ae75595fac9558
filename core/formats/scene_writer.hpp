#pragma once

#include "core/formats/json/json_writer.hpp"
#include "core/scene/scene.hpp"

namespace gridtune {

/// The same scene always gives the same text. A linked recording's path is relative to `folder`.
std::string sceneText(const Scene& scene, const std::filesystem::path& folder = {});

/// Refuses a scene with a name, a path or another text that `sceneText` would alter, since it is not UTF-8.
Result<> checkSceneTexts(const Scene& scene, const std::filesystem::path& folder = {});

/// The text to save at `path`. Fails if the scene could not be read back from there as it is.
Result<std::string> sceneFileText(const Scene& scene, const std::filesystem::path& path);
[[nodiscard]] Result<> saveScene(const Scene& scene, const std::filesystem::path& path);

// The parts that a config shares with a scene.
std::string worldJson(const Bounds& world);
/// Adds "layers" and "collisions", where they say more than their absence would, with no unknown keys.
void addLayers(JsonObject& json, Layers layers);

} // namespace gridtune
