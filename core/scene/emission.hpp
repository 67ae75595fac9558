#pragma once

#include "core/scene/emitter.hpp"
#include "core/scene/layers.hpp"

namespace gridtune {

/// From the id too, so that two emitters never fire in step just because neither was given a seed.
Random randomOf(const Emitter& emitter, int sceneSeed);

/// Whether the emitter's objects depend on earlier frames, so that no formula gives them.
bool isSimulated(const Emitter& emitter, const Layers& layers);

/// How an emitted object sets off, which settles the rest of its way.
struct Flight {
    Motion start;
    double size = 0;           ///< Across.
    double longest = HUGE_VAL; ///< It stops after so many frames.
};

/// An emitter with a stock pattern, at work in a scene. Its objects are numbered from 0 in the order they are
/// fired.
class Emission {
public:
    /// `emitter` must outlive it.
    Emission(const Emitter& emitter, const Arena& arena, int sceneSeed);

    /// The objects from `firstAlive` up to `endFired` may be there in `frame`.
    std::uint64_t firstAlive(int frame) const;
    std::uint64_t endFired(int frame) const;
    /// No frame before `frames` has more objects than this.
    std::uint64_t mostAlive(int frames) const;

    /// Of object `serial`, if it is fired from `muzzle`.
    Flight flightOf(std::uint64_t serial, const Muzzle& muzzle) const;
    /// About its own origin.
    Geometry shapeOf(double size) const;
    /// Where object `serial` is in `frame`, unless it has left the world.
    std::optional<Placement> placementIn(int frame, std::uint64_t serial, const Flight& flight,
                                         Travel travel) const;

private:
    int birthOf(std::uint64_t serial) const;

    const Emitter& m_emitter;
    Arena m_arena;
    int m_life; ///< In frames: the emitter's own, or sooner if every object has left the world by then.
    Random m_random;
};

} // namespace gridtune
