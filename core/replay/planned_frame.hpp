#pragma once

#include "core/replay/replay_job.hpp"
#include "core/scene/frame.hpp"

#include <stop_token>

namespace gridtune {

/// A frame, and the searches that a game would make in it.
struct PlannedFrame {
    /// A nearest query may take several searches, or a greater count than its own. How many depends on its
    /// true answer, so this runs the frame through the library's grid. It fails if that passes a limit.
    static Result<PlannedFrame> of(Frame frame, const OptionalCalls& calls, const std::stop_token& stop);

    Frame frame;
    std::vector<BodyIndex> queryingBodies{}; ///< Each makes one search. These come first.
    ReplayStep queryOperations{};            ///< The searches of `frame.queries`.
    std::vector<int> searchesOfQuery{};
};

/// The seven numbers by which a harness knows a shape.
using ShapeOperands = std::array<double, 7>;
ShapeOperands operandsOf(const Geometry& shape, int dimensions);

inline void append(ReplayStep& step, Operation operation, std::span<const double> operands = {})
{
    step.push_back(static_cast<double>(operation));
    step.insert(step.end(), operands.begin(), operands.end());
}

} // namespace gridtune
