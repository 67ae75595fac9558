#pragma once

#include "core/base/names.hpp"
#include "core/scene/space.hpp"

#include <optional>

namespace gridtune {

inline constexpr double framesPerSecond = 60;

/// What a moving object does at the edge of the world.
enum class Edge { Bounce, Wrap, Remove, None };
inline constexpr Names<Edge, 4> edgeNames{{"bounce", "wrap", "remove", "none"}};

struct Motion {
    Point at;
    Point velocity; ///< Per second.
};

struct Arena {
    Bounds world;
    Edge edge = Edge::Bounce;
};

/// Where something is in one frame.
struct Placement {
    Point at{};
    Point travel{}; ///< Since the frame before. It is zero for what has just appeared or wrapped.
};

/// Whether a placement must have its `travel`, which doubles the work.
enum class Travel { Ignored, Wanted };

/// The motion `frames` later, or earlier if that is negative. `extent` is the shape's bounds about `at`.
///
/// It is a formula and not a simulation, so any frame costs the same and no error builds up.
Motion advanced(const Motion& motion, double frames, const Bounds& extent, const Arena& arena);

/// Whether an object has wholly crossed an edge that removes it. One that is on its way in has not.
bool hasLeft(const Motion& motion, const Bounds& extent, const Arena& arena);

/// Where `motion` has led after `age` frames, if it ends after `longest`. Empty if it has left the world.
std::optional<Placement> placementAfter(const Motion& motion, int age, double longest, const Bounds& extent,
                                        const Arena& arena, Travel travel);

} // namespace gridtune
