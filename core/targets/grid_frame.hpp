#pragma once

#include "core/scene/frame.hpp"

#include <span>

namespace gridtune {

/// Outward, so that no overlap is lost.
Box2 toFloat(const Bounds& bounds);

/// A frame as a game would hand it to the grid: in float, with the queries in a batch for each layer.
struct GridFrame {
    struct Stored {
        Id slot;
        Layer layer;
        Box2 box;
    };

    /// `boxes[i]` is around `frame.bodies[i]`. Each list keeps the order of the bodies.
    GridFrame(const Frame& frame, std::span<const Bounds> boxes);

    Box2 world;
    LayerMatrix layers;
    std::vector<Stored> stored;
    std::vector<std::vector<Box2>> queries; ///< By layer.
    Id slotCount = 0;                       ///< The stored slots lie below this.
};

} // namespace gridtune
