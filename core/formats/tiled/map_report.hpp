#pragma once

#include "core/base/error.hpp"

#include <optional>

namespace gridtune {

/// The layer of a scene that holds a map's shapes.
inline constexpr std::string_view mapLayerName = "level";

/// What a user needs to know to choose a map's solid layers. It is empty if the map itself is broken.
struct MapReport {
    /// The layers of one name, and how many of their tiles have no collision shape.
    struct PlainTiles {
        std::string layer;
        std::size_t count = 0;
    };

    std::vector<PlainTiles> plainTiles{}; ///< Of the layers that have any, in the order of the map.
    std::size_t shapes = 0;               ///< With no solid layer.
    /// The map was refused, and another choice of solid layers would mend that.
    bool needsChoice = false;
    std::optional<Error> note{}; ///< Names the tiles that were left out, if no layer was solid.
};

} // namespace gridtune
