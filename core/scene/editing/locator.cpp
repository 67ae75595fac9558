#include "core/scene/editing/locator.hpp"

#include "core/scene/object_motion.hpp"

namespace gridtune {

Locator::Locator(const Scene& scene, int frame, PlayedFrame played)
    : m_scene(scene), m_frame(frame), m_played(std::move(played))
{
}

std::optional<Point> Locator::placeOf(std::size_t object) const
{
    std::optional<Point> place = ownPlaceOf(object);
    for (auto carrier = carrierOf(object); carrier && place; carrier = carrierOf(*carrier)) {
        const auto own = ownPlaceOf(*carrier);
        place = own ? std::optional(*own + *place) : std::nullopt;
    }
    return place;
}

Point Locator::placeOrStartOf(std::size_t object) const
{
    Point place;
    for (std::optional<std::size_t> index = object; index; index = carrierOf(*index))
        place = ownPlaceOf(*index).value_or(m_scene.objects[*index]->at) + place;
    return place;
}

std::optional<std::size_t> Locator::indexOf(const Name& link) const
{
    if (!m_linked)
        m_linked.emplace(m_scene);
    return m_linked->find(link);
}

std::optional<std::size_t> Locator::carrierOf(std::size_t object) const
{
    const auto* attachment = std::get_if<Attachment>(&m_scene.objects[object]->guidance);
    return attachment ? indexOf(attachment->carrier) : std::nullopt;
}

std::optional<Point> Locator::ownPlaceOf(std::size_t object) const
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
    // Only an object with a velocity meets the edge of the world.
    const Bounds extent = own.velocity == Point{} ? Bounds{} : boundsOf(gridtune::geometryOf(own.shape));
    const auto placement = placementIn(own, extent, m_scene.arena(), m_frame);
    return placement ? std::optional(placement->at) : std::nullopt;
}

std::optional<Geometry> Locator::geometryOf(std::size_t object) const
{
    const auto place = placeOf(object);
    return place ? std::optional(gridtune::geometryOf(m_scene.objects[object]->shape, *place)) : std::nullopt;
}

std::optional<Point> Locator::placeOf(const Name& link) const
{
    const auto object = indexOf(link);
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

std::optional<Query::Form> Locator::formOf(const SceneQuery& query) const
{
    const auto place = placeOf(query);
    const auto* ray = std::get_if<RayForm>(&query.form);
    const auto aim = ray && ray->aimAt ? placeOf(*ray->aimAt) : std::nullopt;
    return place ? std::optional(query.formAt(*place, aim)) : std::nullopt;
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
