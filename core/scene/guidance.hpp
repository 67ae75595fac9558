#pragma once

// The ways to move an object, other than by its velocity. They name other objects by the text of their ids.

#include "core/base/names.hpp"
#include "core/scene/name.hpp"
#include "core/scene/space.hpp"

#include <variant>
#include <vector>

namespace gridtune {

enum class PathMode { Once, Loop, BackAndForth };
inline constexpr Names<PathMode, 3> pathModeNames{{"once", "loop", "back_and_forth"}};

/// The object goes from its `at` through the waypoints in straight lines, and ignores the world's edge.
struct Path {
    std::vector<Point> waypoints{}; ///< Measured from `at`. There is at least one.
    double speed = 120;             ///< Per second.
    PathMode mode = PathMode::Loop;

    bool operator==(const Path&) const = default;
};

/// The object's `at` is measured from its carrier, and it is there only while the carrier is.
struct Attachment {
    Name carrier{};

    bool operator==(const Attachment&) const = default;
};

/// The object heads for another, keeps apart from other chasers, and slides along walls.
struct Chase {
    Name target{};
    double speed = 60; ///< Per second.

    bool operator==(const Chase&) const = default;
};

using Guidance = std::variant<std::monostate, Path, Attachment, Chase>;

/// How far from its start a path has led after `frames`.
Point offsetAlong(const Path& path, double frames);

} // namespace gridtune
