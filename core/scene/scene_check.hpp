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
/// BulletML's $rank.
Result<> checkRank(double rank);

} // namespace gridtune
