#pragma once

#include "core/scene/frame.hpp"
#include "core/scene/setting.hpp"

namespace gridtune::benchmark {

/// The milliseconds of a frame in a small 2D game that has written the structure of this target for itself,
/// in the usual way: floats, a vector in each cell, and cells on the heap. The game goes back and forth
/// between two frames that hold the same objects, all of which collide.
double timeTextbookGame(std::string_view target, const Setting& setting, const Frame& first,
                        const Frame& second);

} // namespace gridtune::benchmark
