#pragma once

#include "core/scene/shape.hpp"
#include "core/scene/unknown_keys.hpp"

#include <gridtune/settings.hpp>

#include <optional>
#include <string>

namespace gridtune {

/// The id that a file gives to an object or an emitter.
struct Name {
    std::string text;
    bool isNumber = false; ///< So that it is saved as it was written.

    bool operator==(const Name&) const = default;
};

struct Object {
    Name id{};
    Shape shape{};
    Point at{};       ///< In frame `start`.
    Point velocity{}; ///< Per second.
    Layer layer = 0;
    int start = 0;
    std::optional<int> life{}; ///< In frames. Without it the object stays.
    /// It collides as the box around where it is and where it was a frame ago, so that it jumps over nothing.
    bool swept = false;
    UnknownKeys unknownKeys{};

    bool operator==(const Object&) const = default;
};

} // namespace gridtune
