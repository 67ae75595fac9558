#pragma once

#include "core/scene/emitter.hpp"

namespace gridtune {

/// From the id too, so that two emitters never fire in step just because neither was given a seed.
Random randomOf(const Emitter& emitter, int sceneSeed);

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
    /// Where object `serial` is in `frame`, unless it has left the world.
    std::optional<Geometry> objectIn(int frame, std::uint64_t serial) const;

private:
    const Emitter& m_emitter;
    Arena m_arena;
    int m_life; ///< In frames: the emitter's own, or sooner if every object has left the world by then.
    Random m_random;
};

} // namespace gridtune
