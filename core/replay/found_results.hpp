#pragma once

#include "core/replay/planned_frame.hpp"
#include "core/targets/pipeline.hpp"

namespace gridtune {

/// What a game makes of the candidates that a frame's searches found: layers, owners and exact shapes decide.
/// A pair is found if either of its objects finds the other.
Result<FrameResult> resultOfSearches(const PlannedFrame& planned, const FoundIds& found,
                                     std::span<const std::optional<BodyIndex>> bodyOfId, Touching touching,
                                     const std::stop_token& stop);

} // namespace gridtune
