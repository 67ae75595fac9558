#include "ui/canvas/canvas_snapshot.hpp"

#include "ui/canvas/findings_painter.hpp"
#include "ui/canvas/legend.hpp"
#include "ui/canvas/mark_painter.hpp"
#include "ui/canvas/room_painter.hpp"
#include "ui/canvas/sphere_fits_painter.hpp"
#include "ui/canvas/swept_painter.hpp"

namespace gridtune::ui {

void paintMarks(const PaintContext& context, const CanvasSnapshot& snapshot)
{
    const Frame& frame = snapshot.subject.shown->result.frame;
    if (snapshot.showsVolumes)
        paintVolumes(context, frame, snapshot.scene->volume, snapshot.subject.sight());
    paintDisagreements(context, frame, snapshot.verdict);
    paintTunnels(context, snapshot.tunnels, snapshot.subject.sight());
    paintEmitters(context, *snapshot.scene, snapshot.subject.sight());
    if (!snapshot.findings)
        return;
    const auto* body = std::get_if<BodyReport>(&snapshot.findings->answer.report);
    if (snapshot.showsSphereFits && body && !snapshot.step)
        paintSphereFits(context, snapshot.findings->shown->result.frame.bodies[body->body].geometry);
    else
        paintFindings(context, *snapshot.findings, snapshot.step);
}

void paintLegends(const PaintContext& context, const CanvasSnapshot& snapshot, bool isLive)
{
    if (context.view.is3d())
        paintCompass(context);
    if (!snapshot.showsLegend)
        return;
    const ShownFrame& shown = *snapshot.subject.shown;
    const Report* report =
        snapshot.findings && !snapshot.showsSphereFits ? &snapshot.findings->answer.report : nullptr;
    paintLegend(context, *snapshot.scene, snapshot.subject.sight(),
                {.hits = isLive || !shown.result.hits.empty(),
                 .misses = isLive ? kindOf(shown.choice).canMiss || snapshot.hasCodeMisses
                                  : !snapshot.verdict.agrees(),
                 .tunnels = isLive ? snapshot.hasTunnels : !snapshot.tunnels.empty(),
                 .sweptPaths = shown.result.counts.swept > 0,
                 .search = searchIn(report) != nullptr,
                 .queries = snapshot.subject.showsQueries && !shown.result.frame.queries.empty(),
                 .tints = isLive || shown.result.counts.entries > 0,
                 .flashes = isLive && !snapshot.step && kindOf(shown.choice).structure == Structure::Tree,
                 .volume = snapshot.showsVolumes ? std::optional(snapshot.scene->volume) : std::nullopt});
}

void paintSnapshot(QPainter& painter, const CanvasSnapshot& snapshot)
{
    const PaintContext context{painter, snapshot.subject.view, *snapshot.subject.colors};
    CrowdPainter crowdPainter;
    painter.fillRect(QRectF({}, context.view.size()), context.colors.canvas);
    paintScene(painter, snapshot.subject, {}, crowdPainter);
    paintMarks(context, snapshot);
    paintLegends(context, snapshot, false);
}

} // namespace gridtune::ui
