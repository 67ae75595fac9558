#pragma once

#include "core/scene/frame_source.hpp"

namespace gridtune {

/// Gives the recorded bodies of `frame` the way that they have come since the frame before, in the layers
/// whose bit is set in `layers`. One that has just appeared, or has wrapped around the world, gets none.
void addRecordedTravel(Frame& frame, const FrameSource& source, std::uint32_t layers);

} // namespace gridtune
