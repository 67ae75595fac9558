#pragma once

#include "core/scene/scene.hpp"

namespace gridtune {

// Files, options and edits all pass these rules, so the rest of the code can trust a scene.

/// The error's place is the value's path in a scene file, such as "objects[3].radius".
Result<> checkScene(const Scene& scene);
/// The same answer, sooner, for a scene whose objects all come from a checked one of its dimension,
/// apart from those `added`.
Result<> checkEditedScene(const Scene& scene, const std::vector<std::shared_ptr<const Object>>& added);

Result<> checkWorld(const Bounds& world, int dimensions);
Result<> checkCoordinate(double value);
/// A coordinate that is not negative.
Result<> checkExtent(double value);
Result<> checkBetween(int value, int min, int max);
/// BulletML's $rank.
Result<> checkRank(double rank);

/// Names the layers that have objects and collide with nothing.
Warnings idleLayerWarnings(const Scene& scene);
/// Names an object whose id a recorded or an emitted object has too. That is no error, since a
/// recording can gain ids after the scene is saved.
Warnings sharedIdWarnings(const Scene& scene);

} // namespace gridtune
