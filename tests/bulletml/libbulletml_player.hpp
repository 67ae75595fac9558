#pragma once

#include "core/scene/scene.hpp"

namespace gridtune::test {

/// Where libbulletml has the bullets of the pattern in the file `path`, oldest first, in each of the first
/// `frames`. The scene's one emitter gives the gun, the player, the rank and the random numbers. The
/// pattern runs once, and no bullet goes for leaving the world.
std::vector<std::vector<Point>> playWithLibbulletml(const std::string& path, const Scene& scene, int frames);

} // namespace gridtune::test
