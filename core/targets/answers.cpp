#include "core/targets/answers.hpp"

#include "core/base/limits.hpp"
#include "core/scene/distance.hpp"
#include "core/targets/frame_limits.hpp"

namespace gridtune {

std::size_t mostHitsOf(const Query& query)
{
    if (const auto* nearest = std::get_if<NearestQuery>(&query.form))
        return nearest->count;
    const auto* cast = std::get_if<RayQuery>(&query.form);
    return cast && cast->stopsAtFirst ? 1 : limits::objects;
}

std::span<const QueryHit> QueryAnswerer::answer(const Query& query)
{
    for (int attempt = 0;; ++attempt) {
        search(query, m_plan.areaOf(query, attempt));
        if (m_plan.isAnswered(query, attempt, m_hits))
            return m_hits;
    }
}

Result<QueryResults> QueryAnswerer::answerAll(const std::stop_token& stop)
{
    QueryResults results;
    for (const Query& query : m_input.frame.queries) {
        if (stop.stop_requested())
            return cancelled();
        results.add(answer(query));
        if (results.hitCount() > limits::queryHits)
            return tooManyQueryHits();
    }
    return results;
}

void QueryAnswerer::search(const Query& query, const SearchArea& area)
{
    const Frame& frame = m_input.frame;
    m_candidates.clear();
    m_gather(area, query.layer, m_candidates);
    m_hits.clear();
    for (const BodyIndex body : m_candidates) {
        if (!overlaps(area.box, m_input.boxes[body]) || !frame.canFind(query, body))
            continue;
        if (const auto distance = distanceOfHit(query, frame.bodies[body].geometry, frame.numbers))
            m_hits.push_back({body, *distance});
    }
    const auto isNearer = [](const QueryHit& a, const QueryHit& b) {
        return std::pair(a.distance, a.body) < std::pair(b.distance, b.body);
    };
    if (const std::size_t most = mostHitsOf(query); m_hits.size() > most) {
        std::ranges::nth_element(m_hits, m_hits.begin() + static_cast<std::ptrdiff_t>(most), isNearer);
        m_hits.resize(most);
    }
    std::ranges::sort(m_hits, isNearer);
}

} // namespace gridtune
