#pragma once

// One object of a scene, forward and backward in time.

#include "core/scene/scene.hpp"

namespace gridtune {

/// Where its velocity or its path has taken it by `frame`, if it is there at all. Any other object stands at
/// its `at`. `extent` is its shape's bounds about its own origin.
std::optional<Placement> placementIn(const Object& object, const Bounds& extent, const Arena& arena,
                                     int frame, Travel travel = Travel::Ignored);
/// `object` with the position and velocity that it has in `frame`.
Object asIn(const Scene& scene, Object object, int frame);
/// The reverse of `asIn`: the object that arrives in `frame` as given.
Object arrivingIn(const Scene& scene, Object object, int frame);
/// The same for a new object, which starts late instead of starting outside the world. A chaser starts in
/// `frame`.
Object paintedIn(const Scene& scene, Object object, int frame);

} // namespace gridtune
