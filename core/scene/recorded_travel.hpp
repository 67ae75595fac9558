#pragma once

#include "core/scene/frame_source.hpp"

namespace gridtune {

/// Gives the recorded bodies of `frame` the way that they have come since the frame before, in the layers
/// whose bit is set in `layers`. One that has just appeared, has wrapped around the world, or has jumped to
/// or from a far parking place gets none.
void addRecordedTravel(Frame& frame, const FrameSource& source, std::uint32_t layers);

} // namespace gridtune
