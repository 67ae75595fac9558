#pragma once

#include "core/scene/motion.hpp"
#include "core/scene/object.hpp"
#include "core/scene/random.hpp"

namespace gridtune {

enum class Pattern {
    Stream,  ///< Along `direction`, within `spread`.
    Ring,    ///< Evenly round the circle.
    Spiral,  ///< A ring that turns by `spin` with each shot.
    Scatter, ///< In any direction.
};
inline constexpr Names<Pattern, 4> patternNames{{"stream", "ring", "spiral", "scatter"}};
inline constexpr Names<ShapeKind, 3> emittedShapeNames{{"point", "circle", "box"}};

/// Fires a shot of `count` objects every `interval` frames. Angles are in degrees.
struct Emitter {
    Name id{};
    Pattern pattern = Pattern::Stream;
    Point at{};
    Point area{}; ///< Objects start anywhere in a box of this size about `at`.
    Layer layer = 0;
    ShapeKind shape = ShapeKind::Circle;
    Range size{8, 8};      ///< Across.
    Range speed{120, 120}; ///< Per second.
    double direction = 0;
    double spread = 0; ///< Each direction is moved at random by up to half of this.
    double spin = 10;
    /// Takes the place of the pattern's direction: objects head here, and stop once they have come that far.
    std::optional<Point> toward{};
    int count = 1;
    int interval = 6;
    int start = 0;
    std::optional<int> shots{}; ///< Without it, the emitter never stops.
    std::optional<int> life{};  ///< Of each object, in frames.
    std::optional<Edge> edge{}; ///< In place of the scene's.
    int seed = 0;

    bool operator==(const Emitter&) const = default;
};

/// Objects are numbered from 0 in the order they are fired.
struct Serials {
    std::uint64_t first = 0;
    std::uint64_t end = 0;
};

/// The objects that have been fired by `frame` and have not outlived `life`.
Serials serialsAlive(const Emitter& emitter, int frame);
/// No frame before `frames` has more objects alive than this.
std::uint64_t mostAlive(const Emitter& emitter, int frames);
/// Where object `serial` is in `frame`, unless it has left the world.
std::optional<Geometry> emitted(const Emitter& emitter, std::uint64_t serial, int frame, Arena arena,
                                const Random& sceneRandom);

} // namespace gridtune
