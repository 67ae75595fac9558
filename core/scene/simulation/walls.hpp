#pragma once

#include "core/scene/layers.hpp"
#include "core/scene/shape.hpp"
#include "core/scene/simulation/box_index.hpp"

#include <span>

namespace gridtune {

/// Shapes that stop the chasers whose layers collide with theirs.
class Walls {
public:
    Walls(int dimensions, const Layers& layers) : m_index(dimensions, layers.matrix()) {}

    void add(Geometry shape, Layer layer);
    /// Appends those that a chaser of this layer may meet within `box`. `scratch` only spares allocations.
    void findNear(const Bounds& box, Layer layer, std::vector<const Geometry*>& near,
                  std::vector<Id>& scratch) const;

private:
    std::vector<Geometry> m_shapes;
    BoxIndex m_index;
};

/// Where a ball ends that tries to move by `step`, and slides along the walls in its way. It passes through
/// none, however thin. One whose centre is inside a wall moves freely, so that it gets out.
Point slide(const Ball& ball, Point step, std::span<const Geometry* const> walls);

} // namespace gridtune
