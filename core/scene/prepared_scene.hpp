#pragma once

#include "core/scene/links.hpp"

namespace gridtune {

/// A checked scene, with what every frame of it needs and is worked out only once.
struct PreparedScene {
    /// It shares the outlines of `previous`, as far as they still hold.
    explicit PreparedScene(SceneSnapshot snapshot, const PreparedScene* previous = nullptr);

    /// Whether any layer vanishes.
    bool hasVanishing() const;
    /// Whether anything in it responds to anything else, as a chaser or an aimed emitter does.
    bool hasInteractions() const;
    /// The index of the object that a link names.
    std::uint32_t objectOf(const Name& link) const { return linked.find(link).value(); }

    SceneSnapshot scene;
    int frameCount;
    Id firstObjectSlot;
    std::vector<Geometry> shapes{}; ///< Of each object, about its own origin.
    LinkedObjects linked;
    std::vector<std::uint32_t> chasers{}; ///< The indices of the objects that chase, rising.
};

} // namespace gridtune
