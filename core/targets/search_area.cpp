#include "core/targets/search_area.hpp"

#include "core/base/limits.hpp"

namespace gridtune {
namespace {

bool hasUnboundedNearest(const Frame& frame, bool countsRanges)
{
    return std::ranges::any_of(frame.queries, [&](const Query& query) {
        const auto* nearest = std::get_if<NearestQuery>(&query.form);
        return nearest && (countsRanges || std::isinf(nearest->range));
    });
}

} // namespace

SearchArea areaOf(const Geometry& shape)
{
    const auto* ball = std::get_if<Ball>(&shape);
    return ball && ball->radius > 0 ? SearchArea{boundsOf(shape), *ball} : SearchArea{boundsOf(shape)};
}

SearchArea areaOf(const Body& body)
{
    return body.isSwept() ? SearchArea{boundsOf(body)} : areaOf(body.geometry);
}

SearchArea areaOfOwnSearch(const Query& query, std::span<const QueryHit> hits, int dimensions)
{
    if (const auto* overlap = std::get_if<OverlapQuery>(&query.form))
        return areaOf(overlap->shape);
    if (const auto* cast = std::get_if<RayQuery>(&query.form)) {
        Segment ray = cast->ray;
        if (const double length = lengthOf(ray.to - ray.from);
            cast->stopsAtFirst && !hits.empty() && length > 0)
            ray.to = ray.from + (ray.to - ray.from) * (hits.front().distance / length);
        return {spanning(ray.from, ray.to), ray};
    }
    const auto& nearest = std::get<NearestQuery>(query.form);
    const double reach =
        hits.size() >= nearest.count ? hits.back().distance : std::min(nearest.range, 4 * limits::coordinate);
    return {centered(nearest.at, diagonal(2 * reach, dimensions))};
}

QueryPlan::QueryPlan(const Frame& frame, bool growsToRange)
    : m_dimensions(frame.dimensions()), m_growsToRange(growsToRange), m_extent(frame.world)
{
    if (!hasUnboundedNearest(frame, growsToRange))
        return;
    double stored = 0;
    for (const Body& body : frame.bodies) {
        if (body.isStored()) {
            m_extent = united(m_extent, boundsOf(body.geometry));
            ++stored;
        }
    }
    // The box around a circle reaches above and below its plane, and that of a search does not.
    if (m_dimensions == 2)
        m_extent.min.z = m_extent.max.z = 0;
    m_spacing = longestSideOf(frame.world) / std::pow(std::max(stored, 1.0), 1.0 / m_dimensions);
}

double QueryPlan::reachOf(const NearestQuery& query, int attempt) const
{
    if (!m_growsToRange && !std::isinf(query.range))
        return query.range;
    return std::min(query.range, std::ldexp(m_spacing * std::pow(query.count, 1.0 / m_dimensions), attempt));
}

SearchArea QueryPlan::areaOf(const Query& query, int attempt) const
{
    if (const auto* overlap = std::get_if<OverlapQuery>(&query.form))
        return gridtune::areaOf(overlap->shape);
    if (const auto* cast = std::get_if<RayQuery>(&query.form))
        return {spanning(cast->ray.from, cast->ray.to), cast->ray};
    const auto& nearest = std::get<NearestQuery>(query.form);
    // A shape whose distance was rounded down to the reach must still be in the box.
    const double reach = reachOf(nearest, attempt);
    const Point half = diagonal(reach + (reach + lengthOf(nearest.at)) * 0x1p-48, m_dimensions);
    return {{nearest.at - half, nearest.at + half}};
}

bool QueryPlan::isAnswered(const Query& query, int attempt, std::span<const QueryHit> hits) const
{
    const auto* nearest = std::get_if<NearestQuery>(&query.form);
    if (!nearest)
        return true;
    const double reach = reachOf(*nearest, attempt);
    if (reach == nearest->range || (hits.size() >= nearest->count && hits.back().distance <= reach))
        return true;
    const Bounds box = areaOf(query, attempt).box;
    return united(box, m_extent) == box;
}

int QueryPlan::lastAttempt(const Query& query, std::span<const QueryHit> hits) const
{
    int attempt = 0;
    while (!isAnswered(query, attempt, hits))
        ++attempt;
    return attempt;
}

} // namespace gridtune
