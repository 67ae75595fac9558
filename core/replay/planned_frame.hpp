#pragma once

#include "core/replay/replay_job.hpp"
#include "core/scene/frame.hpp"

#include <stop_token>
#include <utility>

namespace gridtune {

/// A frame, and the searches that a game would make in it.
struct PlannedFrame {
    /// A nearest query may take several searches, or a greater count than its own. How many depends on its
    /// true answer, so this runs the frame through the library's grid. It fails if that passes a limit.
    static Result<PlannedFrame> of(Frame frame, const OptionalCalls& calls, const std::stop_token& stop);

    Frame frame;
    bool findsPairs = false; ///< The first search is for all pairs, so no stored body makes its own.
    std::vector<BodyIndex> queryingBodies{}; ///< Each makes one search.
    ReplayStep queryOperations{};            ///< The searches of `frame.queries`.
    std::vector<int> searchesOfQuery{};
};

/// The seven numbers by which a harness knows a shape.
using ShapeOperands = std::array<double, 7>;
ShapeOperands operandsOf(const Geometry& shape, int dimensions);
/// A swept body is the box around its path.
ShapeOperands operandsOf(const Body& body, int dimensions);

inline void append(ReplayStep& step, Operation operation, std::span<const double> operands = {})
{
    step.push_back(static_cast<double>(operation));
    step.insert(step.end(), operands.begin(), operands.end());
}

/// Gives the next areas their layer, unless `last`, the layer of those before, is the same.
inline void appendLayer(ReplayStep& step, Layer layer, std::optional<Layer>& last)
{
    if (std::exchange(last, layer) != layer)
        append(step, Operation::AreaLayer, std::array{static_cast<double>(layer)});
}

} // namespace gridtune
