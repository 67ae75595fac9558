#pragma once

#include "core/targets/grid_frame.hpp"
#include "core/targets/target.hpp"

#include <gridtune/grid.hpp>

namespace gridtune {

/// Takes one of the library's grids from frame to frame as a game would, and times its calls alone.
class GridDriver {
public:
    /// For the frames of that type.
    static std::unique_ptr<GridDriver> create(AnyGridType type);
    virtual ~GridDriver() = default;

    /// Brings the tree to `frame`, and starts its time.
    virtual Result<> update(const GridFrame& frame, Setting setting) = 0;
    /// The root, the cells and the counts after `update`.
    virtual Broadphase describeTree() const = 0;
    /// Finds the pairs and the hits after `update`.
    virtual Result<> find() = 0;
    /// `update` and `find`, giving the milliseconds.
    Result<double> play(const GridFrame& frame, Setting setting);

    virtual const std::vector<Pair>& pairs() const = 0;
    virtual const std::vector<Hit>& hits(Layer layer) const = 0;
    virtual double milliseconds() const = 0;
};

} // namespace gridtune
