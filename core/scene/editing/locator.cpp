#include "core/scene/editing/locator.hpp"

#include "core/scene/object_motion.hpp"

namespace gridtune {

Locator::Locator(const Scene& scene, int frame, PlayedFrame played)
    : m_scene(scene), m_frame(frame), m_played(std::move(played))
{
}

std::optional<Point> Locator::placeOf(std::size_t object) const
{
    const Object& own = *m_scene.objects[object];
    const bool isChaser = std::holds_alternative<Chase>(own.guidance);
    if (!own.livesIn(m_frame))
        return std::nullopt;
    if ((isChaser || m_scene.layers.vanishes(own.layer)) && wasPlayed(object)) {
        const Body* body = playedBody(object);
        if (!body)
            return std::nullopt;
        // The played frame may be from before the last step of a drag.
        if (isChaser)
            return anchorOf(body->geometry) + (own.at - m_played.scene->objects[object]->at);
    }
    if (const auto* attachment = std::get_if<Attachment>(&own.guidance)) {
        const auto carrier = placeOf(attachment->carrier);
        return carrier ? std::optional(*carrier + own.at) : std::nullopt;
    }
    const auto placement =
        placementIn(own, boundsOf(gridtune::geometryOf(own.shape)), m_scene.arena(), m_frame);
    return placement ? std::optional(placement->at) : std::nullopt;
}

std::optional<Geometry> Locator::geometryOf(std::size_t object) const
{
    const auto place = placeOf(object);
    return place ? std::optional(gridtune::geometryOf(m_scene.objects[object]->shape, *place)) : std::nullopt;
}

std::optional<Point> Locator::placeOf(const Name& link) const
{
    if (!m_linked)
        m_linked.emplace(m_scene);
    const auto object = m_linked->find(link);
    return object ? placeOf(*object) : std::nullopt;
}

std::optional<Point> Locator::placeOf(const Emitter& emitter) const
{
    const auto origin = emitter.carrier ? placeOf(*emitter.carrier) : Point{};
    return origin ? std::optional(*origin + emitter.at) : std::nullopt;
}

std::optional<Point> Locator::placeOf(const SceneQuery& query) const
{
    if (std::holds_alternative<EachOfLayer>(query.carrier))
        return std::nullopt;
    const auto* attachment = std::get_if<Attachment>(&query.carrier);
    const auto origin = attachment ? placeOf(attachment->carrier) : Point{};
    return origin ? std::optional(*origin + query.at) : std::nullopt;
}

bool Locator::wasPlayed(std::size_t object) const
{
    if (!m_played.frame || object >= m_played.scene->objects.size())
        return false;
    const Object& played = *m_played.scene->objects[object];
    const Object& own = *m_scene.objects[object];
    return played.id == own.id && played.guidance.index() == own.guidance.index() &&
           played.livesIn(m_played.frame->index);
}

const Body* Locator::playedBody(std::size_t object) const
{
    const auto index = bodyOfObject(*m_played.frame, object);
    return index ? &m_played.frame->bodies[*index] : nullptr;
}

} // namespace gridtune
