#pragma once

#include "core/scene/frame.hpp"
#include "core/scene/volume.hpp"

#include <span>

namespace gridtune {

/// Those of `boxPairs` whose volumes overlap too. They include every pair that passes the exact test.
std::vector<BodyPair> passingVolume(const Frame& frame, Volume volume, std::span<const BodyPair> boxPairs);

} // namespace gridtune
