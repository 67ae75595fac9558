#pragma once

#include "core/scene/scene.hpp"

namespace gridtune {

/// Names the layers that have objects and collide with nothing.
Warnings idleLayerWarnings(const Scene& scene);
/// Names an object whose id a recorded or an emitted object has too. That is no error, since a
/// recording can gain ids after the scene is saved.
Warnings sharedIdWarnings(const Scene& scene);

} // namespace gridtune
