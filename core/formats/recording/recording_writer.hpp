#pragma once

// A scene's frames as a recording of their bounding boxes.

#include "core/scene/scene.hpp"

namespace gridtune {

std::string boxesHeader(int dimensions);
/// A line for each body. The numbers read back the same.
std::string boxesRows(const Scene& scene, const Frame& frame);

} // namespace gridtune
