#pragma once

#include "core/scene/layers.hpp"
#include "core/scene/numbers.hpp"

namespace gridtune {

enum class Origin : std::uint8_t { Recording, Object, Emitter };

/// An object as it is in one frame.
struct Body {
    Geometry geometry;
    /// Its id in a grid: unique in the frame, and the same in the next.
    Id slot = 0;
    Layer layer = 0;
    Origin origin = Origin::Object;
    std::uint32_t source = 0; ///< The index of its object or emitter in the scene.
    std::uint64_t serial = 0; ///< Among the objects of its emitter.
};

/// All that a target or the reference needs to know of one moment.
struct Frame {
    int index = 0;
    double number = 0; ///< A recording's own frame number, and otherwise `index`.
    Bounds world;
    Layers layers;
    std::vector<Body> bodies;
    Numbers numbers = Numbers::Float; ///< If they are fixed, the bodies are rounded to them.

    int dimensions() const { return dimensionsOf(world); }
};

/// An index into a frame's bodies.
using BodyIndex = std::uint32_t;

/// With `a < b`.
struct BodyPair {
    BodyIndex a = 0;
    BodyIndex b = 0;

    static BodyPair of(BodyIndex one, BodyIndex other)
    {
        return {std::min(one, other), std::max(one, other)};
    }
    auto operator<=>(const BodyPair&) const = default;
};

} // namespace gridtune
