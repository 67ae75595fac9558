#include "core/teaching/query_report.hpp"

#include "core/scene/distance.hpp"
#include "core/teaching/tree_inspector.hpp"

namespace gridtune {
namespace {

void addAreas(QueryReport& report, const Frame& frame, Structure structure, Runtime runtime)
{
    report.stopsEarly = runtime == Runtime::Library && queryKindOf(report.query) >= QueryKind::First;
    if (report.stopsEarly) {
        report.area = areaOfOwnSearch(report.query, report.results, frame.dimensions());
        return;
    }
    const QueryPlan plan(frame);
    // A scan sees every object at its first attempt.
    const int last = structure == Structure::List ? 0 : plan.lastAttempt(report.query, report.results);
    for (int attempt = 0; attempt < last; ++attempt)
        report.earlierBoxes.push_back(plan.areaOf(report.query, attempt).box);
    report.area = plan.areaOf(report.query, last);
}

bool visitsOnlyCenter(const StructureInspector& inspector, const QueryReport& report)
{
    if (!inspector.rules() || inspector.traits().keepsMisfits || report.followsShape)
        return false;
    const Region& last = inspector.cells()[report.search.visited.back()];
    const Bounds& root = inspector.result().root;
    const Bounds leaf = boundsOf(last, root);
    return last.leaf && report.search.visited.size() == last.depth + 1U &&
           united(leaf, cutTo(root, report.area.box)) != leaf;
}

/// Returns the true results.
std::vector<QueryHit> addCandidates(QueryReport& report, const StructureInspector& inspector)
{
    const Frame& frame = inspector.frame();
    const Searcher searcher = report.area;
    Search& search = report.search;
    std::vector<QueryHit> truth;
    for (BodyIndex other = 0; other < inspector.bodyCount(); ++other) {
        if (!frame.canFind(report.query, other))
            continue;
        ++search.possible;
        if (!inspector.cellsFinding(searcher, other, 1).empty()) {
            search.candidates.push_back(other);
            search.boxHits +=
                static_cast<std::size_t>(meetingOf(frame, report.query, other) != Meeting::BoxesApart);
        }
        if (const auto distance = distanceOfHit(report.query, frame.bodies[other].geometry, frame.numbers))
            truth.push_back({other, *distance});
    }
    std::ranges::sort(truth, isNearer);
    truth.resize(std::min(truth.size(), mostResultsOf(report.query)));
    return truth;
}

MissedResult missedResult(const StructureInspector& inspector, const QueryReport& report, QueryHit hit)
{
    MissedResult miss{hit, inspector.cellsHolding(hit.body)};
    if (miss.holding.empty() || !inspector.rules())
        return miss;
    const CellTree& tree = inspector.cells();
    const Region& home = tree[miss.holding.front()];
    for (const CellIndex cell : tree.pathTo(home)) {
        if (!tree[cell].leaf && std::ranges::binary_search(report.search.visited, cell) &&
            childrenVisited(*inspector.rules(), report.area, tree[cell]) == 0)
            miss.deadEnd = cell;
    }
    miss.overhangs =
        miss.holding.size() == 1 && !overlaps(boundsOf(home, inspector.result().root), report.area.box);
    return miss;
}

} // namespace

Search Search::startedBy(const StructureInspector& inspector, const Searcher& searcher)
{
    Search search{inspector.cellsVisited(searcher)};
    if (inspector.traits().isHash())
        search.emptyVisited =
            cellCountOf(inspector.blockOf(searcher)) - static_cast<double>(search.visited.size());
    return search;
}

Meeting meetingOf(const Frame& frame, const Query& query, BodyIndex other)
{
    const Body& body = frame.bodies[other];
    if (distanceOfHit(query, body.geometry, frame.numbers))
        return Meeting::Hit;
    return distanceOfHit(query, boundsOf(body), frame.numbers) ? Meeting::ShapesApart : Meeting::BoxesApart;
}

QueryKind queryKindOf(const Query& query)
{
    if (const auto* overlap = std::get_if<OverlapQuery>(&query.form))
        return std::holds_alternative<Ball>(overlap->shape) ? QueryKind::Circle : QueryKind::Box;
    if (const auto* ray = std::get_if<RayQuery>(&query.form))
        return ray->stopsAtFirst ? QueryKind::First : QueryKind::Ray;
    return QueryKind::Nearest;
}

std::size_t mostResultsOf(const Query& query)
{
    if (const auto* nearest = std::get_if<NearestQuery>(&query.form))
        return nearest->count;
    return queryKindOf(query) == QueryKind::First ? 1 : StructureInspector::unlimited;
}

bool isNearer(const QueryHit& a, const QueryHit& b)
{
    return std::pair(a.distance, a.body) < std::pair(b.distance, b.body);
}

QueryReport reportOnQuery(const StructureInspector& inspector, std::size_t index, Runtime runtime)
{
    const FrameResult& answered = inspector.result();
    const std::span<const QueryHit> results = answered.queryResults.of(index);
    QueryReport report{
        .query = answered.frame.queries[index], .index = index, .results = {results.begin(), results.end()}};
    addAreas(report, answered.frame, inspector.traits().structure, runtime);
    Search& search = report.search = Search::startedBy(inspector, report.area);
    report.followsShape = std::holds_alternative<Segment>(report.area.shape)
                              ? inspector.traits().followsRays
                              : search.visited != inspector.cellsVisited(SearchArea{report.area.box});
    report.visitsOnlyCenter = visitsOnlyCenter(inspector, report);

    std::ranges::transform(results, std::back_inserter(search.hits), &QueryHit::body);
    std::ranges::sort(search.hits);
    for (const QueryHit& hit : addCandidates(report, inspector)) {
        if (!std::ranges::binary_search(search.hits, hit.body)) {
            report.misses.push_back(missedResult(inspector, report, hit));
            search.missed.push_back(hit.body);
        }
    }
    std::ranges::sort(search.missed);
    return report;
}

} // namespace gridtune
