#pragma once

#include "core/scene/scene.hpp"

namespace gridtune {

/// An empty scene on a tree whose setting matters, and is small enough for the first stroke to split cells.
Scene newScene(int dimensions = 2);

} // namespace gridtune
