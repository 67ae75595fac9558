#pragma once

#include "core/teaching/structure_inspector.hpp"

namespace gridtune {

/// What looking for partners comes to. Each list is sorted.
struct Search {
    std::vector<CellIndex> visited{};
    double emptyVisited = 0;             ///< The places that a hash looks up, and has no cell for.
    std::vector<BodyIndex> candidates{}; ///< What it is tested against.
    std::vector<BodyIndex> hits{};
    std::vector<BodyIndex> missed{}; ///< They should be hits, and are not.
    std::size_t boxHits = 0;         ///< The candidates whose boxes it meets.
    std::size_t possible = 0;        ///< The candidates that it would have with no structure.

    double cellCount() const { return static_cast<double>(visited.size()) + emptyVisited; }
    /// With the cells that the searcher visits, and nothing else yet.
    static Search startedBy(const StructureInspector& inspector, const Searcher& searcher);
};

/// What comes of one candidate.
enum class Meeting { BoxesApart, ShapesApart, Hit };
/// It is a hit here even if nearer shapes crowd it out of the query's results.
Meeting meetingOf(const Frame& frame, const Query& query, BodyIndex other);

enum class QueryKind { Box, Circle, Ray, First, Nearest };
inline constexpr Names<QueryKind, 5> queryKindNames{{"box", "circle", "ray", "first", "nearest"}};
QueryKind queryKindOf(const Query& query);
/// How many results it keeps at most.
std::size_t mostResultsOf(const Query& query);
/// In the order of a query's results.
bool isNearer(const QueryHit& a, const QueryHit& b);

/// A true result that the target does not give.
struct MissedResult {
    QueryHit hit;
    std::vector<CellIndex> holding{}; ///< None if the tree has dropped the object.
    /// A split cell on the way to the object, from which the query goes into no child at all.
    std::optional<CellIndex> deadEnd{};
    bool overhangs = false; ///< The object has one cell, and meets the query only beyond it.
};

struct QueryReport {
    Query query{};
    std::size_t index = 0;              ///< Among the frame's queries.
    SearchArea area{};                  ///< That gave the results.
    std::vector<Bounds> earlierBoxes{}; ///< Those that a nearest query tried first, in order.
    bool stopsEarly = false;            ///< The target's own search goes no further than its last result.
    bool followsShape = false;          ///< The structure goes by the ray or the circle, and not by its box.
    bool visitsOnlyCenter = false;      ///< It visits one leaf, though its box reaches others.
    Search search{};
    std::vector<QueryHit> results{};
    std::vector<MissedResult> misses{}; ///< Nearest first.
};

/// On one of the queries of the inspector's frame. `runtime` is its target's.
QueryReport reportOnQuery(const StructureInspector& inspector, std::size_t index, Runtime runtime);

} // namespace gridtune
