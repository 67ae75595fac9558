#pragma once

#include "core/scene/scene.hpp"

namespace gridtune {

/// Compiles BulletML for an emitter. The error has the line, and the element as its place.
Result<std::shared_ptr<const bulletml::Program>> readPattern(std::string_view text);
Result<std::shared_ptr<const bulletml::Program>> readPatternFile(const std::filesystem::path& path);

/// The scene for a pattern that is opened as a file: a world, a player, and one emitter that aims at it.
Result<Scene> sceneOfPattern(std::string_view text);

} // namespace gridtune
