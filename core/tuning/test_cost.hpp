#pragma once

// What one overlap test costs on this machine, in nanoseconds. A shape is tested, in double, against
// copies of itself that lie near enough for most of their boxes to overlap.

#include "core/scene/shape.hpp"
#include "core/scene/volume.hpp"

namespace gridtune {

double costOfExactTest(const Geometry& shape, int dimensions);
double costOfVolumeTest(const Geometry& shape, int dimensions, Volume volume);

} // namespace gridtune
