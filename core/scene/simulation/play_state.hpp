#pragma once

#include "core/scene/bulletml/barrage.hpp"
#include "core/scene/emission.hpp"
#include "core/scene/prepared_scene.hpp"

namespace gridtune {

/// An object of a simulated emitter that flies as its pattern says.
struct Shot {
    std::uint64_t serial = 0;
    Id slot = 0;
    Flight flight;
};

/// An object of an emitter that chases.
struct EmittedChaser {
    std::uint64_t serial = 0;
    Id slot = 0;
    double size = 0;  ///< Across.
    double speed = 0; ///< Per second.
    Placement placement;
};

/// What a stock emitter has in the world, oldest first. One of the lists is empty.
struct EmitterState {
    std::vector<Shot> shots;
    std::vector<EmittedChaser> chasers;
};

/// Names an object, or an emitted one, in every frame.
struct BodyIdentity {
    Origin origin = Origin::Object;
    std::uint32_t source = 0;
    std::uint64_t serial = 0;

    auto operator<=>(const BodyIdentity&) const = default;
};

/// All of one frame that no formula gives. A copy plays on just as the original does.
struct PlayState {
    int frame = -1;
    std::optional<bulletml::Barrage> barrage{};

    // These are empty in a scene with no interactions.
    std::vector<Placement> chasers{};     ///< One for each of the prepared scene's.
    std::vector<bool> hasVanished{};      ///< For each object.
    std::vector<EmitterState> emitters{}; ///< For each emitter.
    SlotPool slotPool{};                  ///< Of the objects in `emitters`.
    std::vector<BodyIdentity>
        vanishing{}; ///< Those that collide in this frame and are gone in the next, sorted.

    /// Roughly what a copy takes.
    std::size_t bytes() const;
};

/// Where the object with this index is in `frame`, if it is there. Chasers are where `state` has them.
std::optional<Placement> placementOf(const PreparedScene& prepared, const PlayState& state,
                                     std::uint32_t object, int frame, Travel travel = Travel::Ignored);

} // namespace gridtune
