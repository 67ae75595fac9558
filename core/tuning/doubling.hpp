#pragma once

#include "core/scene/playback.hpp"

namespace gridtune {

/// A scene as it is, or with twice as many objects.
enum class Load { Actual, Doubled };

/// Under a doubled load, each body and query has a twin a few of its sizes away, which moves as it does. So
/// crowds stay where they are, and become twice as dense.
Result<Frame> frameUnder(Load load, const Playback& playback, int index, const std::stop_token& stop);

} // namespace gridtune
