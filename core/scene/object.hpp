#pragma once

#include "core/scene/guidance.hpp"
#include "core/scene/shape.hpp"
#include "core/scene/unknown_keys.hpp"

#include <gridtune/settings.hpp>

#include <optional>

namespace gridtune {

struct Object {
    Name id{};
    Shape shape{};
    Point at{};       ///< In frame `start`.
    Point velocity{}; ///< Per second.
    Layer layer = 0;
    int start = 0;
    std::optional<int> life{}; ///< In frames. Without it the object stays.
    bool swept = false;        ///< It collides along the straight path from its place in the frame before.
    Guidance guidance{};       ///< With any, the object has no velocity.
    UnknownKeys unknownKeys{};

    /// By its `start` and its `life` alone.
    bool livesIn(int frame) const { return frame >= start && (!life || frame - start < *life); }
    bool operator==(const Object&) const = default;
};

} // namespace gridtune
