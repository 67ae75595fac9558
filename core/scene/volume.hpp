#pragma once

#include "core/base/names.hpp"

namespace gridtune {

/// The bounding volume that a pair must pass between its boxes and the exact test.
enum class Volume { Aabb, Sphere, Obb, Kdop, Hull };
inline constexpr Names<Volume, 5> volumeNames{{"aabb", "sphere", "obb", "kdop", "hull"}};

constexpr bool existsIn(Volume volume, int dimensions)
{
    return volume != Volume::Hull || dimensions == 2;
}

} // namespace gridtune
