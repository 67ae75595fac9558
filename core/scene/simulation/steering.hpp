#pragma once

#include "core/scene/motion.hpp"
#include "core/scene/simulation/walls.hpp"

namespace gridtune {

/// A chaser, as the steering sees it: a ball.
struct Agent {
    Ball ball;
    double stride = 0;           ///< How far it walks in a frame.
    std::optional<Point> goal{}; ///< Without one it stands, unless it is pushed.
    Layer layer = 0;
    Point lastStep{};
};

/// How far each agent moves in one frame. It walks toward its goal, and slows as those ahead of it come too
/// close, so a crowd queues and does not pile up. It keeps apart from the agents of its own layer and of
/// those that collide with it, and slides along walls.
Result<std::vector<Point>> steer(std::span<const Agent> agents, int dimensions, const Layers& layers,
                                 std::span<const Walls* const> walls);

} // namespace gridtune
