#pragma once

// Writes an object, an emitter or a query of a scene, as JSON on one line.

#include "core/scene/scene.hpp"

namespace gridtune {

std::string itemJson(const Object& object, const Layers& layers, int dimensions);
std::string itemJson(const Emitter& emitter, const Layers& layers, int dimensions);
std::string itemJson(const SceneQuery& query, const Layers& layers, int dimensions);

} // namespace gridtune
