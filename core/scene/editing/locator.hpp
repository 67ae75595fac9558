#pragma once

#include "core/scene/links.hpp"

namespace gridtune {

/// A frame that has been played, with the scene that it came from. Both may be null.
struct PlayedFrame {
    SceneSnapshot scene{};
    std::shared_ptr<const Frame> frame{};
};

/// Where the parts of a scene stand in one frame, for an editor that cannot wait for it to be played.
///
/// No formula says where a chaser is, or what has vanished. Those come from `played`, which may be an edit or
/// a few frames behind. Without it, a chaser stands at its start and nothing has vanished.
class Locator {
public:
    /// `scene` must outlive it.
    Locator(const Scene& scene, int frame, PlayedFrame played = {});

    // Each is empty if the thing, or its carrier, is not there in this frame.

    /// Of the object with this index.
    std::optional<Point> placeOf(std::size_t object) const;
    std::optional<Geometry> geometryOf(std::size_t object) const;
    /// Of the object that a link in the scene names.
    std::optional<Point> placeOf(const Name& link) const;
    std::optional<Point> placeOf(const Emitter& emitter) const;
    /// Empty too for a query that a whole layer carries.
    std::optional<Point> placeOf(const SceneQuery& query) const;
    std::optional<Query::Form> formOf(const SceneQuery& query) const;

    /// Where the object with this index stands, or where it starts if it is not there.
    Point placeOrStartOf(std::size_t object) const;
    /// Of the object that a link in the scene names.
    std::optional<std::size_t> indexOf(const Name& link) const;
    /// The index of the object that this one rides on.
    std::optional<std::size_t> carrierOf(std::size_t object) const;

private:
    /// The same as `placeOf`, but that of a rider is measured from its carrier.
    std::optional<Point> ownPlaceOf(std::size_t object) const;
    /// Whether `played` knows the object with this index.
    bool wasPlayed(std::size_t object) const;
    const Body* playedBody(std::size_t object) const;

    const Scene& m_scene;
    int m_frame;
    PlayedFrame m_played;
    mutable std::optional<LinkedObjects> m_linked; ///< Made when a link is first followed.
};

} // namespace gridtune
