#include "core/reference/validation.hpp"

#include "core/reference/boost_reference.hpp"
#include "core/scene/playback.hpp"

namespace gridtune {
namespace {

std::size_t mostResultsOf(const Query& query)
{
    if (const auto* nearest = std::get_if<NearestQuery>(&query.form))
        return nearest->count;
    const auto* ray = std::get_if<RayQuery>(&query.form);
    return ray && ray->stopsAtFirst ? 1 : SIZE_MAX;
}

/// Holds the results of one query to the reference, and adds what it finds to a verdict.
class QueryCheck {
public:
    QueryCheck(const Frame& frame, std::size_t index, const BoostReference& reference, Verdict& verdict)
        : m_frame(frame),
          m_index(index),
          m_query(frame.queries[index]),
          m_most(mostResultsOf(m_query)),
          m_reference(reference),
          m_verdict(verdict)
    {
    }

    void run(std::span<const QueryHit> results, Touching touching)
    {
        std::vector<BodyIndex> truth = m_reference.answer(m_query);
        m_verdict.queryHits += truth.size();
        for (const QueryHit& hit : results) {
            if (!accept(hit))
                m_verdict.extraHits.push_back({m_index, hit.body});
            else if (truth.size() < m_most && !std::ranges::binary_search(truth, hit.body))
                ++m_verdict.ties;
        }
        // A body that may be left out makes room for the next, which may not.
        BodySet excused;
        while (excuse(truth, touching, excused) && truth.size() == m_most)
            truth = m_reference.answer(m_query, excused);
        m_verdict.ties += excused.size();
        for (const BodyIndex body : truth) {
            if (m_reported.contains(body) || excused.contains(body))
                continue;
            if (m_accepted < m_most || surelyComesBeforeLast(body))
                m_verdict.missedHits.push_back({m_index, body});
            else
                ++m_verdict.ties;
        }
    }

private:
    bool accept(const QueryHit& hit)
    {
        const bool isNew = m_reported.insert(hit.body).second;
        const bool isInOrder =
            m_accepted == 0 || std::pair(m_last.distance, m_last.body) < std::pair(hit.distance, hit.body);
        if (!isNew || !isInOrder || m_accepted == m_most || !m_frame.canFind(m_query, hit.body) ||
            !isAtItsDistance(hit))
            return false;
        ++m_accepted;
        m_last = hit;
        return true;
    }

    /// The query reaches the body just after that distance, and not just before it.
    bool isAtItsDistance(const QueryHit& hit) const
    {
        if (std::holds_alternative<OverlapQuery>(m_query.form))
            return hit.distance == 0 && m_reference.mayReach(m_query, hit.body);
        return hit.distance >= 0 && std::isfinite(hit.distance) &&
               m_reference.mayReach(m_query, hit.body, hit.distance + marginAt(hit.distance)) &&
               !isSurelyNearer(hit.body, hit.distance);
    }

    bool isSurelyNearer(BodyIndex body, double distance) const
    {
        return distance > marginAt(distance) &&
               m_reference.surelyReaches(m_query, body, distance - marginAt(distance));
    }

    /// Only distances of 0 are equal beyond doubt, so only there must the order of the input decide.
    bool surelyComesBeforeLast(BodyIndex body) const
    {
        return m_last.distance == 0 ? body < m_last.body && m_reference.surelyReaches(m_query, body, 0)
                                    : isSurelyNearer(body, m_last.distance);
    }

    /// Two distances that differ by less are the same.
    double marginAt(double distance) const
    {
        const auto* ray = std::get_if<RayQuery>(&m_query.form);
        const Point start = ray ? ray->ray.from : std::get<NearestQuery>(m_query.form).at;
        return 1e-12 * (std::abs(start.x) + std::abs(start.y) + std::abs(start.z) + distance);
    }

    /// Adds the unreported bodies that the query only grazes. Returns whether there were any.
    bool excuse(std::span<const BodyIndex> bodies, Touching touching, BodySet& excused) const
    {
        const std::size_t before = excused.size();
        for (const BodyIndex body : bodies) {
            if (!m_reported.contains(body) &&
                (!m_reference.surelyReaches(m_query, body) ||
                 (touching == Touching::IsApart && m_reference.boxesOnlyTouch(m_query, body))))
                excused.insert(body);
        }
        return excused.size() > before;
    }

    const Frame& m_frame;
    std::size_t m_index;
    const Query& m_query;
    std::size_t m_most;
    const BoostReference& m_reference;
    Verdict& m_verdict;
    BodySet m_reported;
    std::size_t m_accepted = 0;
    QueryHit m_last; ///< Of those accepted.
};

} // namespace

Verdict validate(const Frame& frame, std::span<const BodyPair> hits, const QueryResults& results,
                 Touching touching, const std::stop_token& stop)
{
    const BoostReference reference(frame);
    const std::vector<BodyPair> truth = reference.collisions(stop);
    if (stop.stop_requested())
        return {};
    Verdict verdict{.pairs = truth.size()};
    std::ranges::set_difference(truth, hits, std::back_inserter(verdict.missed));
    std::ranges::set_difference(hits, truth, std::back_inserter(verdict.extra));
    const auto isTie = [&](BodyPair pair) {
        return std::ranges::equal_range(hits, pair).size() < 2 && reference.isTie(pair);
    };
    verdict.ties = std::erase_if(verdict.missed, isTie) + std::erase_if(verdict.extra, isTie);
    if (touching == Touching::IsApart)
        verdict.ties +=
            std::erase_if(verdict.missed, [&](BodyPair pair) { return reference.boxesOnlyTouch(pair); });
    for (std::size_t query = 0; query < frame.queries.size() && !stop.stop_requested(); ++query)
        QueryCheck(frame, query, reference, verdict)
            .run(query < results.queryCount() ? results.of(query) : std::span<const QueryHit>(), touching);
    return verdict;
}

void Validation::add(const Scene& scene, const Frame& frame, const Verdict& verdict)
{
    ++frames;
    pairs += verdict.pairs;
    queryHits += verdict.queryHits;
    missed += verdict.missedCount();
    extra += verdict.extraCount();
    ties += verdict.ties;
    for (const auto* list : {&verdict.missed, &verdict.extra}) {
        for (const BodyPair pair : std::span(*list).first(std::min(list->size(), mostListed - first.size())))
            first.push_back({frame.index, frame.number, list == &verdict.missed,
                             nameOf(scene, frame.bodies[pair.a]), nameOf(scene, frame.bodies[pair.b])});
    }
    for (const auto* list : {&verdict.missedHits, &verdict.extraHits}) {
        for (const auto [query, body] :
             std::span(*list).first(std::min(list->size(), mostListed - first.size())))
            first.push_back({frame.index,
                             frame.number,
                             list == &verdict.missedHits,
                             nameOf(scene, frame.bodies[body]),
                             {},
                             query});
    }
}

} // namespace gridtune
