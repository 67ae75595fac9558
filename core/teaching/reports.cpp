#include "core/teaching/reports.hpp"

#include "core/reference/boost_judge.hpp"
#include "core/scene/stand_in.hpp"
#include "core/scene/volume_stage.hpp"

namespace gridtune {
namespace {

Search searchOf(const Examiner& examiner, BodyIndex asker)
{
    Search search{examiner.cellsAsked(asker)};
    const bool isProbe = asker == examiner.guest();
    for (BodyIndex other = 0; other < examiner.guest(); ++other) {
        if (other == asker || !examiner.layersCollide(asker, other) || (isProbe && !examiner.isStored(other)))
            continue;
        ++search.possible;
        const Meeting meeting = meetingOf(examiner, asker, other);
        const bool isCandidate = !examiner.cellsTesting(asker, other, 1).empty();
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
        const StandIn standIn(both.bodies[i].geometry, both.dimensions(), volume);
        report.volumeMeasures[i] = standIn.measure();
        outlines.bodies[i].geometry = standIn.silhouette({});
    }
    if (both.dimensions() == 2)
        report.volumeGap = BoostJudge(outlines).gapOf({0, 1});
}

} // namespace

Outcome outcomeOf(const TreeCell& cell, Setting setting)
{
    if (std::cmp_less_equal(cell.count, setting.cellLimit))
        return Outcome::WithinLimit;
    return std::cmp_less(cell.depth, setting.maxDepth) ? Outcome::Split : Outcome::AtMaxDepth;
}

Meeting meetingOf(const Examiner& examiner, BodyIndex asker, BodyIndex other)
{
    const Frame& frame = examiner.frame();
    const Geometry& shape = frame.bodies[other].geometry;
    if (asker == examiner.guest()) {
        if (!probeTouches(examiner.probe(), boundsOf(shape)))
            return Meeting::BoxesApart;
        return probeTouches(examiner.probe(), shape) ? Meeting::Hit : Meeting::ShapesApart;
    }
    // In the order of the pipeline, since rounding may tell the two apart.
    const Geometry& first = frame.bodies[std::min(asker, other)].geometry;
    const Geometry& second = frame.bodies[std::max(asker, other)].geometry;
    if (!overlaps(boundsOf(first), boundsOf(second)))
        return Meeting::BoxesApart;
    return touchesWithinBounds(first, second, frame.numbers) ? Meeting::Hit : Meeting::ShapesApart;
}

CellReport reportOnCell(const Examiner& examiner, CellIndex cell)
{
    const TreeCell& own = examiner.tree()[cell];
    CellReport report{cell, outcomeOf(own, examiner.setting())};
    for (const BodyIndex body : examiner.bodiesReaching(cell)) {
        (examiner.rules().countsAt(body, own.depth) ? report.counted : report.tooLarge).push_back(body);
        if (!own.leaf && examiner.rules().childrenHolding(body, own) == 0)
            (examiner.rules().keepsMisfits() ? report.kept : report.lost).push_back(body);
    }
    return report;
}

BodyReport reportOnBody(const Examiner& examiner, BodyIndex body)
{
    BodyReport report{body, examiner.isStored(body), examiner.cellsHolding(body)};
    report.search = searchOf(examiner, body);
    int deepest = -1;
    for (const CellIndex cell : report.holding)
        deepest = std::max<int>(deepest, examiner.tree()[cell].depth);
    for (int depth = deepest; depth >= 0 && !examiner.rules().countsAt(body, depth); --depth)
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

PairReport reportOnPair(const Examiner& examiner, BodyIndex a, BodyIndex b, Volume volume)
{
    const FrameResult& result = examiner.result();
    const Frame both = frameOf(result.frame, result.frame.bodies[a], result.frame.bodies[b]);
    PairReport report{.bodies = {a, b},
                      .boxes = {boundsOf(both.bodies[0].geometry), boundsOf(both.bodies[1].geometry)},
                      .layersCollide = examiner.layersCollide(a, b),
                      .shared = examiner.cellsTesting(a, b),
                      .shapesTouch = meetingOf(examiner, a, b) == Meeting::Hit,
                      .gap = BoostJudge(both).gapOf({0, 1})};
    addVolumes(report, both, volume);
    const std::vector<BodyPair> reported(std::ranges::binary_search(result.hits, BodyPair::of(a, b)) ? 1 : 0,
                                         {0, 1});
    report.verdict = validate(both, reported, result.touching);
    return report;
}

ProbeReport reportOnProbe(const Examiner& examiner)
{
    return {examiner.probe(),
            std::holds_alternative<Segment>(examiner.probe()) && examiner.rules().followsRays(),
            searchOf(examiner, examiner.guest())};
}

} // namespace gridtune
