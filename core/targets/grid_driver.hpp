#pragma once

#include "core/targets/grid_frame.hpp"
#include "core/targets/target.hpp"

#include <gridtune/grid.hpp>

namespace gridtune {

/// With more tests than this, a search takes long enough to be noticed.
inline constexpr double slowSearchTests = 1e8;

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

/// `find`, which is to make about so many `tests`. The library cannot break off a search, so after a stop a
/// slow one runs to its end on another thread. It then takes the driver with it, and leaves null.
Result<> findUnlessStopped(std::unique_ptr<GridDriver>& driver, double tests, const std::stop_token& stop);

} // namespace gridtune
