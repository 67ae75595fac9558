#pragma once

#include "core/scene/scene.hpp"
#include "core/targets/grid_frame.hpp"

#include <gridtune/grid.hpp>

namespace gridtune {

/// Takes the library's grid from frame to frame as a game would, and times its calls alone.
class GridDriver {
public:
    /// Brings the tree to `frame`, and starts its time.
    Result<> update(const GridFrame& frame, Setting setting);
    /// Finds the pairs and the hits of the frame last given to `update`.
    Result<> find(const GridFrame& frame);
    /// Both, giving the milliseconds.
    Result<double> play(const GridFrame& frame, Setting setting);

    const Grid2& grid() const { return m_grid; }
    const std::vector<Pair>& pairs() const { return m_pairs; }
    const std::vector<Hit>& hits(Layer layer) const { return m_hits[layer]; }
    double milliseconds() const { return m_milliseconds; }

private:
    std::vector<Id> takeGone(const GridFrame& frame);
    Status edit(const GridFrame& frame, std::span<const Id> gone);
    Status search(const GridFrame& frame);

    Grid2 m_grid{Grid2::Settings{}};
    std::vector<Layer> m_layerOfSlot; ///< `anyLayer` for a slot that is not in use.
    std::vector<Pair> m_pairs;
    std::vector<std::vector<Hit>> m_hits; ///< By layer.
    double m_milliseconds = 0;
};

} // namespace gridtune
