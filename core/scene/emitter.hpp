#pragma once

#include "core/base/random.hpp"
#include "core/scene/motion.hpp"
#include "core/scene/object.hpp"

namespace gridtune {

namespace bulletml {
struct Program;
}

enum class Pattern {
    Stream,   ///< Along `direction`, within `spread`.
    Ring,     ///< Evenly round the circle.
    Spiral,   ///< A ring that turns by `spin` with each shot.
    Scatter,  ///< In any direction.
    BulletMl, ///< As its `program` says.
};
inline constexpr Names<Pattern, 5> patternNames{{"stream", "ring", "spiral", "scatter", "bulletml"}};
inline constexpr Names<ShapeKind, 3> emittedShapeNames{{"point", "circle", "box"}};

/// Fires a shot of `count` objects every `interval` frames. Angles are in degrees.
///
/// One that plays BulletML runs the top actions `shots` times, with a pause of `interval` frames after each.
/// It faces `direction`, and aims at `aimAt` or `toward` if it has one. It has no `area`, `speed`, `pitch`,
/// `spread`, `spin`, `count`, `edge` or `chased`: `checkScene` wants them at their defaults.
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
    double pitch = 0;  ///< Of the direction, toward +z.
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
    bool swept = false; ///< Its objects are.
    /// `at` is measured from this object, and the emitter fires only while that is there.
    std::optional<Name> carrier{};
    /// While this object is there, the way to it takes the place of `direction` and `pitch`. BulletML aims at
    /// it.
    std::optional<Name> aimAt{};
    /// Its objects chase this one at their `speed`, whatever the pattern and the directions say.
    std::optional<Name> chased{};

    // Only for BulletML.
    std::shared_ptr<const bulletml::Program> program{};
    double rank = 0.5; ///< From 0 to 1.
    double scale = 1;  ///< World units to a pixel of the pattern.

    UnknownKeys unknownKeys{};

    bool namesAnObject() const { return carrier || aimAt || chased; }
    bool operator==(const Emitter&) const = default;
};

/// Where an emitter stands in one frame, and where the object that it aims at does.
struct Muzzle {
    Point at{};
    std::optional<Point> aim{};
};

} // namespace gridtune
