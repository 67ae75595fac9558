#pragma once

#include "core/base/error.hpp"
#include "core/scene/space.hpp"

#include <gridtune/grid.hpp>

#include <variant>

namespace gridtune {

/// The simulation's own broadphase. It has one setting and gives sorted answers, so what happens in a scene
/// never depends on the implementation that is being tuned.
class BoxIndex {
public:
    BoxIndex(int dimensions, const LayerMatrix& layers);

    void insert(Id id, const Bounds& box, Layer layer);
    /// Fails past the limit on pairs.
    Result<std::vector<Pair>> findPairs();
    /// The boxes that touch `box`, in the layers that collide with `layer`.
    void findTouching(const Bounds& box, Layer layer, std::vector<Id>& ids) const;

private:
    using AnyGrid = std::variant<Grid<2, double>, Grid<3, double>>;

    AnyGrid m_grid;
    Id m_idCount = 0;
};

} // namespace gridtune
