#pragma once

#include "core/formats/json/json_writer.hpp"
#include "core/scene/scene.hpp"

namespace gridtune {

/// The same scene always gives the same text. A linked recording's path is relative to `folder`.
std::string sceneText(const Scene& scene, const std::filesystem::path& folder = {});

/// The text to save at `path`. Fails if the recording could then not be found again.
Result<std::string> sceneFileText(const Scene& scene, const std::filesystem::path& path);
[[nodiscard]] Result<> saveScene(const Scene& scene, const std::filesystem::path& path);

// The parts that a config shares with a scene.
std::string worldJson(const Bounds& world);
/// Adds "layers" and "collisions", where they say more than their absence would.
void addLayers(JsonObject& json, const Layers& layers);

} // namespace gridtune
