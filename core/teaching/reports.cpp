#include "core/teaching/reports.hpp"

#include "core/reference/boost_reference.hpp"
#include "core/scene/bounding_volume.hpp"
#include "core/scene/volume_stage.hpp"

namespace gridtune {
namespace {

Search searchOf(const TreeInspector& inspector, BodyIndex asker)
{
    Search search{inspector.cellsAsked(asker)};
    const bool isProbe = asker == inspector.guest();
    for (BodyIndex other = 0; other < inspector.guest(); ++other) {
        if (other == asker || !inspector.layersCollide(asker, other) ||
            (isProbe && !inspector.isStored(other)))
            continue;
        ++search.possible;
        const Meeting meeting = meetingOf(inspector, asker, other);
        const bool isCandidate = !inspector.cellsTesting(asker, other, 1).empty();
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
        const BoundingVolume bounding(both.bodies[i].geometry, both.dimensions(), volume);
        report.volumeMeasures[i] = bounding.measure();
        outlines.bodies[i].geometry = bounding.silhouette({});
    }
    if (both.dimensions() == 2)
        report.volumeGap = BoostReference(outlines).gapOf({0, 1});
}

} // namespace

Outcome outcomeOf(const Region& cell, Setting setting)
{
    if (std::cmp_less_equal(cell.count, setting.cellLimit))
        return Outcome::WithinLimit;
    return std::cmp_less(cell.depth, setting.maxDepth) ? Outcome::Split : Outcome::AtMaxDepth;
}

Meeting meetingOf(const TreeInspector& inspector, BodyIndex asker, BodyIndex other)
{
    const Frame& frame = inspector.frame();
    const Geometry& shape = frame.bodies[other].geometry;
    if (asker == inspector.guest()) {
        if (!probeTouches(inspector.probe(), boundsOf(shape)))
            return Meeting::BoxesApart;
        return probeTouches(inspector.probe(), shape) ? Meeting::Hit : Meeting::ShapesApart;
    }
    // In the order of the pipeline, since rounding may tell the two apart.
    const Geometry& first = frame.bodies[std::min(asker, other)].geometry;
    const Geometry& second = frame.bodies[std::max(asker, other)].geometry;
    if (!overlaps(boundsOf(first), boundsOf(second)))
        return Meeting::BoxesApart;
    return touchesWithinBounds(first, second, frame.numbers) ? Meeting::Hit : Meeting::ShapesApart;
}

CellReport reportOnCell(const TreeInspector& inspector, CellIndex cell)
{
    const Region& own = inspector.tree()[cell];
    CellReport report{cell, outcomeOf(own, inspector.setting())};
    for (const BodyIndex body : inspector.bodiesReaching(cell)) {
        (inspector.rules().countsAt(body, own.depth) ? report.counted : report.tooLarge).push_back(body);
        if (!own.leaf && inspector.rules().childrenHolding(body, own) == 0)
            (inspector.rules().keepsMisfits() ? report.kept : report.lost).push_back(body);
    }
    return report;
}

BodyReport reportOnBody(const TreeInspector& inspector, BodyIndex body)
{
    BodyReport report{body, inspector.isStored(body), inspector.cellsHolding(body)};
    report.search = searchOf(inspector, body);
    int deepest = -1;
    for (const CellIndex cell : report.holding)
        deepest = std::max<int>(deepest, inspector.tree()[cell].depth);
    for (int depth = deepest; depth >= 0 && !inspector.rules().countsAt(body, depth); --depth)
        report.tooLargeFrom = depth;
    return report;
}

bool PairReport::overlapsAlong(int axis) const
{
    return boxes[0].min[axis] <= boxes[1].max[axis] && boxes[1].min[axis] <= boxes[0].max[axis];
}

bool PairReport::passes(PairStage stage) const
{
    // In the order of PairStage.
    const std::array passed{layersCollide,  !shared.empty(), overlaps(boxes[0], boxes[1]),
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

PairReport reportOnPair(const TreeInspector& inspector, BodyIndex a, BodyIndex b, Volume volume)
{
    const FrameResult& result = inspector.result();
    const Frame both = frameOf(result.frame, result.frame.bodies[a], result.frame.bodies[b]);
    PairReport report{.bodies = {a, b},
                      .boxes = {boundsOf(both.bodies[0].geometry), boundsOf(both.bodies[1].geometry)},
                      .layersCollide = inspector.layersCollide(a, b),
                      .shared = inspector.cellsTesting(a, b),
                      .shapesTouch = meetingOf(inspector, a, b) == Meeting::Hit,
                      .gap = BoostReference(both).gapOf({0, 1})};
    addVolumes(report, both, volume);
    const std::vector<BodyPair> reported(std::ranges::binary_search(result.hits, BodyPair::of(a, b)) ? 1 : 0,
                                         {0, 1});
    report.verdict = validate(both, reported, result.touching);
    return report;
}

ProbeReport reportOnProbe(const TreeInspector& inspector)
{
    return {inspector.probe(),
            std::holds_alternative<Segment>(inspector.probe()) && inspector.rules().followsRays(),
            searchOf(inspector, inspector.guest())};
}

} // namespace gridtune
