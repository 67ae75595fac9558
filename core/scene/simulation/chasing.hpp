#pragma once

#include "core/scene/simulation/play_state.hpp"
#include "core/scene/simulation/walls.hpp"

namespace gridtune {

/// Moves the chasers of a scene. Their walls are the objects that stand still, and those of passive layers.
class Chasing {
public:
    /// `prepared` must outlive it.
    explicit Chasing(const PreparedScene& prepared);

    /// From their places in the frame before `state.frame`, to those in it.
    Result<> move(PlayState& state) const;

private:
    Walls changingWallsIn(const PlayState& state) const;

    const PreparedScene& m_prepared;
    Walls m_lastingWalls;
    std::vector<std::uint32_t> m_changingWalls; ///< The objects among the walls that move, come or go.
};

} // namespace gridtune
