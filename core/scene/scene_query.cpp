#include "core/scene/scene_query.hpp"

namespace gridtune {

QueryType SceneQuery::type() const
{
    if (const auto* ray = std::get_if<RayForm>(&form))
        return ray->stopsAtFirst ? QueryType::First : QueryType::Ray;
    return std::holds_alternative<OverlapForm>(form) ? QueryType::Overlap : QueryType::Nearest;
}

Query::Form SceneQuery::formAt(Point place, std::optional<Point> aim) const
{
    if (const auto* overlap = std::get_if<OverlapForm>(&form))
        return OverlapQuery{geometryOf(overlap->shape, place)};
    if (const auto* nearest = std::get_if<NearestForm>(&form))
        return NearestQuery{place, static_cast<std::uint32_t>(nearest->count),
                            nearest->range.value_or(HUGE_VAL)};
    const auto& ray = std::get<RayForm>(form);
    const Point along = aim && *aim != place ? withLength(*aim - place, lengthOf(ray.to)) : ray.to;
    return RayQuery{{place, place + along}, ray.stopsAtFirst};
}

} // namespace gridtune
