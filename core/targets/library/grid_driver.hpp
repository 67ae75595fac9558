#pragma once

#include "core/targets/library/grid_frame.hpp"
#include "core/targets/search_area.hpp"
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
    virtual Result<> update(const GridFrame& frame, const Setting& setting) = 0;
    /// The root, the regions and the counts, without those of the frame's queries.
    virtual Result<Broadphase> describeTree() const = 0;
    /// The same for its objects under another setting, or nothing past `most.cells` or `most.entries`.
    virtual Result<std::optional<Broadphase>> describeAt(const Setting& setting, const Work& most) = 0;
    virtual std::uint64_t countQueryTests(const QueryResults& results) const = 0;
    /// The slots of all objects that the area may touch. They last until the next call.
    virtual std::span<const Id> gather(const SearchArea& area, Layer layer) = 0;

    /// Finds the pairs and the batches' hits after `update`. With `makesQueries` it also puts the frame's
    /// queries to the grid, for the sake of their time.
    virtual Result<> find(bool makesQueries) = 0;
    virtual const std::vector<Pair>& pairs() const = 0;
    virtual const std::vector<Hit>& hits(Layer layer) const = 0;
    virtual double milliseconds() const = 0;
};

/// `find`, which is to make about so many `tests`. The library cannot break off a search, so after a stop a
/// slow one runs to its end on another thread. It then takes the driver with it, and leaves null.
Result<> findUnlessStopped(std::unique_ptr<GridDriver>& driver, bool makesQueries, double tests,
                           const std::stop_token& stop);

} // namespace gridtune
