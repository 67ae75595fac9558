#pragma once

#include "core/scene/simulation/play_state.hpp"

namespace gridtune {

/// The bodies that collide with a layer on which their own vanishes, sorted. Recorded ones are never among
/// them, since their recording says when they go.
Result<std::vector<BodyIdentity>> vanishingIn(const Frame& frame);

} // namespace gridtune
