#include "core/replay/found_results.hpp"

#include "core/base/limits.hpp"
#include "core/targets/answers.hpp"
#include "core/targets/frame_limits.hpp"
#include "core/targets/ties.hpp"

#include <numeric>

namespace gridtune {
namespace {

/// The stored bodies that each search found: sorted, and each once. A search for all pairs is kept apart.
class SearchFindings {
public:
    SearchFindings(std::span<const std::int32_t> found, bool startsWithPairs,
                   std::span<const std::optional<BodyIndex>> bodyOfId)
    {
        const auto bodyOf = [&](std::int32_t id) {
            const auto body = id >= 0 && id < std::ssize(bodyOfId) ? bodyOfId[id] : std::nullopt;
            m_hasRemovedObjects = m_hasRemovedObjects || !body;
            return body;
        };
        if (startsWithPairs) {
            for (; found.size() >= 2 && found.front() != endOfSearch; found = found.subspan(2)) {
                if (const auto a = bodyOf(found[0]), b = bodyOf(found[1]); a && b)
                    m_pairs.push_back(BodyPair::of(*a, *b));
            }
            found = found.subspan(found.empty() ? 0 : 1);
        }
        for (const std::int32_t id : found) {
            if (id == endOfSearch)
                closeSearch();
            else if (const auto body = bodyOf(id))
                m_bodies.push_back(*body);
        }
    }

    const std::vector<BodyPair>& pairs() const { return m_pairs; }
    std::size_t searchCount() const { return m_starts.size() - 1; }
    bool hasRemovedObjects() const { return m_hasRemovedObjects; }
    std::span<const BodyIndex> of(std::size_t search) const
    {
        return std::span(m_bodies).first(m_starts[search + 1]).subspan(m_starts[search]);
    }

private:
    void closeSearch()
    {
        const std::span last = std::span(m_bodies).subspan(m_starts.back());
        std::ranges::sort(last);
        m_bodies.resize(m_bodies.size() - std::ranges::unique(last).size());
        m_starts.push_back(m_bodies.size());
    }

    std::vector<BodyPair> m_pairs;
    std::vector<BodyIndex> m_bodies;
    std::vector<std::size_t> m_starts{0};
    bool m_hasRemovedObjects = false;
};

/// Which bodies each body found with its own shape.
class BodyFindings {
public:
    BodyFindings(const PlannedFrame& planned, const SearchFindings& findings)
        : m_frame(planned.frame), m_foundAsPairs(findings.pairs()), m_foundBy(planned.frame.bodies.size())
    {
        for (std::size_t search = 0; search < planned.queryingBodies.size(); ++search)
            m_foundBy[planned.queryingBodies[search]] = findings.of(search);
    }

    bool finds(BodyIndex searcher, BodyIndex sought) const
    {
        return std::ranges::binary_search(m_foundBy[searcher], sought);
    }

    std::vector<BodyPair> pairs() const
    {
        std::vector<BodyPair> pairs = m_foundAsPairs;
        std::ranges::sort(pairs);
        pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
        std::erase_if(pairs, [&](BodyPair pair) {
            return pair.a == pair.b || !m_frame.canPair(m_frame.bodies[pair.a], m_frame.bodies[pair.b]);
        });
        for (BodyIndex body = 0; body < m_foundBy.size(); ++body) {
            for (const BodyIndex other : m_foundBy[body]) {
                const bool isListed = other == body || (other < body && finds(other, body));
                if (!isListed && m_frame.canPair(m_frame.bodies[body], m_frame.bodies[other]))
                    pairs.push_back(BodyPair::of(body, other));
            }
        }
        return pairs;
    }

    /// Whether each should have found the other, and only one did.
    bool isOneSided(BodyPair pair) const
    {
        return m_frame.bodies[pair.a].role == Role::Active && m_frame.bodies[pair.b].role == Role::Active &&
               finds(pair.a, pair.b) != finds(pair.b, pair.a);
    }

private:
    const Frame& m_frame;
    const std::vector<BodyPair>& m_foundAsPairs;
    std::vector<std::span<const BodyIndex>> m_foundBy;
};

/// A query that takes several searches is answered from the last, which is the widest.
Result<QueryResults> queryResultsOf(const PlannedFrame& planned, const FrameInput& input,
                                    const SearchFindings& findings)
{
    std::size_t searches = planned.queryingBodies.size();
    const QueryPlan plan(planned.frame);
    QueryAnswerer answerer(input, plan, [&](const SearchArea&, Layer, std::vector<BodyIndex>& bodies) {
        std::ranges::copy(findings.of(searches - 1), std::back_inserter(bodies));
    });
    QueryResults results;
    for (std::size_t query = 0; query < planned.frame.queries.size(); ++query) {
        searches += planned.searchesOfQuery[query];
        results.add(answerer.answer(planned.frame.queries[query]));
        if (results.hitCount() > limits::queryHits)
            return tooManyQueryHits();
    }
    return results;
}

} // namespace

Result<FrameResult> resultOfSearches(const PlannedFrame& planned, const FoundIds& found,
                                     std::span<const std::optional<BodyIndex>> bodyOfId, Touching touching,
                                     const std::stop_token& stop)
{
    const SearchFindings findings(found, planned.findsPairs, bodyOfId);
    if (findings.searchCount() != std::reduce(planned.searchesOfQuery.begin(), planned.searchesOfQuery.end(),
                                              planned.queryingBodies.size()))
        return fail("the harness did not answer every query", placeOf(planned.frame));
    const BodyFindings bodies(planned, findings);
    const FrameInput input(planned.frame);
    FrameResult result{.frame = planned.frame,
                       .root = planned.frame.world,
                       .boxPairs = bodies.pairs(),
                       .touching = touching};
    auto queryResults =
        result.boxPairs.size() > limits::pairs ? tooManyPairs() : queryResultsOf(planned, input, findings);
    if (!queryResults)
        return fail(queryResults.error().cause, placeOf(planned.frame));
    result.queryResults = std::move(*queryResults);
    narrowDown(result, Volume::Aabb, stop);
    if (stop.stop_requested())
        return cancelled();

    const Ties ties(input, result.touching);
    if (std::ranges::any_of(result.hits,
                            [&](BodyPair hit) { return bodies.isOneSided(hit) && !ties.isTie(hit); }))
        result.warnings.emplace_back(
            "only one of two colliding objects finds the other, so a game that needs "
            "both to see the collision would miss it");
    if (findings.hasRemovedObjects())
        result.warnings.emplace_back("a query returns an object that has been removed or cleared");
    return result;
}

} // namespace gridtune
