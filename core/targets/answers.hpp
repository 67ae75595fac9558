#pragma once

#include "core/targets/frame_input.hpp"
#include "core/targets/search_area.hpp"

#include <functional>
#include <stop_token>

namespace gridtune {

/// Adds the stored bodies that a structure offers to a query of that layer, each once. Extras are allowed.
using GatherCandidates =
    std::function<void(const SearchArea& area, Layer layer, std::vector<BodyIndex>& bodies)>;

/// For a query that finds all that it touches, this is the limit on objects.
std::size_t mostHitsOf(const Query& query);

/// Answers queries as a game does: the structure gives the candidates, and their exact shapes decide.
class QueryAnswerer {
public:
    /// `input` and `plan` must outlive it.
    QueryAnswerer(const FrameInput& input, const QueryPlan& plan, GatherCandidates gather)
        : m_input(input), m_plan(plan), m_gather(std::move(gather))
    {
    }

    /// The hits last until the next call.
    std::span<const QueryHit> answer(const Query& query);
    /// Fails if there are more hits than the limit allows.
    Result<QueryResults> answerAll(const std::stop_token& stop);

private:
    void search(const Query& query, const SearchArea& area);

    const FrameInput& m_input;
    const QueryPlan& m_plan;
    GatherCandidates m_gather;
    std::vector<BodyIndex> m_candidates;
    std::vector<QueryHit> m_hits;
};

} // namespace gridtune
