#include "core/teaching/reports.hpp"

#include "core/reference/boost_reference.hpp"
#include "core/scene/bounding_volume.hpp"
#include "core/scene/volume_stage.hpp"

namespace gridtune {
namespace {

Search searchOf(const StructureInspector& inspector, BodyIndex body)
{
    const Frame& frame = inspector.frame();
    Search search = frame.bodies[body].queries() ? Search::startedBy(inspector, body) : Search();
    for (BodyIndex other = 0; other < inspector.bodyCount(); ++other) {
        if (other == body || !frame.canPair(frame.bodies[body], frame.bodies[other]))
            continue;
        ++search.possible;
        const Meeting meeting = meetingOf(frame, body, other);
        const bool isCandidate = !inspector.cellsTesting(body, other, 1).empty();
        if (isCandidate)
            search.candidates.push_back(other);
        if (isCandidate && meeting != Meeting::BoxesApart)
            ++search.boxHits;
        if (meeting == Meeting::Hit)
            (isCandidate ? search.hits : search.missed).push_back(other);
    }
    return search;
}

/// A frame like `frame` with only these two in it.
Frame frameOf(const Frame& frame, Body a, Body b)
{
    return {frame.index,  frame.number, frame.world, frame.layers, {std::move(a), std::move(b)},
            frame.numbers};
}

void addVolumes(PairReport& report, const Frame& both, Volume volume)
{
    report.volumesOverlap = VolumeStage(both, volume).passes({0, 1});
    Frame outlines = both;
    for (std::size_t i = 0; i < both.bodies.size(); ++i) {
        const BoundingVolume bounding(both.bodies[i], both.dimensions(), volume);
        report.volumeMeasures[i] = bounding.measure();
        outlines.bodies[i].geometry = bounding.silhouette({});
        outlines.bodies[i].travel = {};
    }
    if (both.dimensions() == 2)
        report.volumeGap = BoostReference(outlines).gapOf({0, 1});
}

} // namespace

Outcome outcomeOf(const Region& cell, const TreeSetting& setting)
{
    const bool splits = setting.splits(cell.count, cell.depth);
    if (std::cmp_less_equal(cell.count, setting.cellLimit))
        return splits ? Outcome::ForcedSplit : Outcome::WithinLimit;
    return splits ? Outcome::Split : Outcome::AtMaxDepth;
}

DropCause dropCauseOf(const Body& body)
{
    return std::holds_alternative<Ball>(areaOf(body).shape) ? DropCause::Outside : DropCause::OnMidline;
}

Meeting meetingOf(const Frame& frame, BodyIndex a, BodyIndex b)
{
    // In the order of the pipeline, since rounding may tell the two apart.
    const Body& first = frame.bodies[std::min(a, b)];
    const Body& second = frame.bodies[std::max(a, b)];
    if (!overlaps(boundsOf(first), boundsOf(second)))
        return Meeting::BoxesApart;
    return touchesWithinBounds(first, second, frame.numbers) ? Meeting::Hit : Meeting::ShapesApart;
}

CellReport reportOnCell(const StructureInspector& inspector, const Region& wanted)
{
    const std::optional<CellIndex> cell = inspector.find(wanted);
    if (!cell)
        return {{wanted.index}};
    const Region& own = inspector.cells()[*cell];
    const TreeRules* rules = inspector.rules();
    if (!rules)
        return {.cell = own, .counted = inspector.bodiesReaching(*cell)};
    CellReport report{own, outcomeOf(own, inspector.traits().setting)};
    for (const BodyIndex body : inspector.bodiesReaching(*cell)) {
        (rules->countsAt(body, own.depth) ? report.counted : report.tooLarge).push_back(body);
        if (!own.leaf && rules->childrenHolding(body, own) == 0)
            (rules->keepsMisfits() ? report.kept : report.dropped).push_back(body);
    }
    return report;
}

BodyReport reportOnBody(const StructureInspector& inspector, BodyIndex body)
{
    BodyReport report{
        .body = body, .holding = inspector.cellsHolding(body), .search = searchOf(inspector, body)};
    int deepest = -1;
    for (const CellIndex cell : report.holding)
        deepest = std::max<int>(deepest, inspector.cells()[cell].depth);
    const TreeRules* rules = inspector.rules();
    for (int depth = deepest; rules && depth >= 0 && !rules->countsAt(body, depth); --depth)
        report.tooLargeFrom = depth;
    const std::vector<Query>& queries = inspector.frame().queries;
    for (std::uint32_t query = 0; query < queries.size(); ++query) {
        if (queries[query].owner == body)
            report.ownQueries.push_back(query);
    }
    return report;
}

bool PairReport::overlapsAlong(int axis) const
{
    return boxes[0].min[axis] <= boxes[1].max[axis] && boxes[1].min[axis] <= boxes[0].max[axis];
}

bool PairReport::passes(PairStage stage) const
{
    // In the order of PairStage.
    const std::array passed{canPair,        !shared.empty(), overlaps(boxes[0], boxes[1]),
                            volumesOverlap, shapesTouch,     false};
    return passed[static_cast<std::size_t>(stage)];
}

PairStage PairReport::stage() const
{
    int first = 0;
    while (passes(static_cast<PairStage>(first)))
        ++first;
    return static_cast<PairStage>(first);
}

PairReport reportOnPair(const StructureInspector& inspector, BodyIndex a, BodyIndex b, Volume volume)
{
    const FrameResult& result = inspector.result();
    const Frame both = frameOf(result.frame, result.frame.bodies[a], result.frame.bodies[b]);
    PairReport report{.bodies = {a, b},
                      .boxes = {boundsOf(both.bodies[0]), boundsOf(both.bodies[1])},
                      .canPair = both.canPair(both.bodies[0], both.bodies[1]),
                      .shared = inspector.cellsTesting(a, b),
                      .shapesTouch = meetingOf(result.frame, a, b) == Meeting::Hit,
                      .gap = BoostReference(both).gapOf({0, 1})};
    addVolumes(report, both, volume);
    const std::vector<BodyPair> reported(std::ranges::binary_search(result.hits, BodyPair::of(a, b)) ? 1 : 0,
                                         {0, 1});
    report.verdict = validate(both, reported, {}, result.touching);
    return report;
}

const Search* searchIn(const Report* report)
{
    if (const auto* query = std::get_if<QueryReport>(report))
        return &query->search;
    const auto* body = std::get_if<BodyReport>(report);
    return body ? &body->search : nullptr;
}

} // namespace gridtune
