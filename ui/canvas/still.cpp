#include "ui/canvas/still.hpp"

#include "ui/canvas/findings_painter.hpp"
#include "ui/canvas/legend.hpp"
#include "ui/canvas/mark_painter.hpp"
#include "ui/canvas/room_painter.hpp"

namespace gridtune::ui {

void paintMarks(const Easel& easel, const Still& still)
{
    const Frame& frame = still.subject.shown->result.frame;
    if (still.showsVolumes)
        paintVolumes(easel, frame, still.scene->volume, still.subject.sight());
    paintDisagreements(easel, frame, still.verdict);
    paintEmitters(easel, *still.scene, still.subject.sight());
    if (!still.findings)
        return;
    const auto* body = std::get_if<BodyReport>(&still.findings->answer.report);
    if (still.showsSphereFits && body && !still.step)
        paintSphereFits(easel, still.findings->shown->result.frame.bodies[body->body].geometry);
    else
        paintFindings(easel, *still.findings, still.step);
}

void paintLegends(const Easel& easel, const Still& still, bool isLive)
{
    if (easel.view.is3d())
        paintCompass(easel);
    if (!still.showsLegend)
        return;
    const ShownFrame& shown = *still.subject.shown;
    const Report* report =
        still.findings && !still.showsSphereFits ? &still.findings->answer.report : nullptr;
    paintLegend(easel, *still.scene, still.subject.sight(),
                {.hits = isLive || !shown.result.hits.empty(),
                 .misses = isLive ? kindOf(shown.choice).canLose() : !still.verdict.agrees(),
                 .search = std::get_if<BodyReport>(report) || std::get_if<ProbeReport>(report),
                 .tints = isLive || shown.result.cells.size() > 1,
                 .flashes = isLive && !still.step,
                 .volume = still.showsVolumes ? std::optional(still.scene->volume) : std::nullopt});
}

void paintStill(QPainter& painter, const Still& still)
{
    const Easel easel{painter, still.subject.view, *still.subject.colors};
    CrowdPainter crowdPainter;
    painter.fillRect(QRectF({}, easel.view.size()), easel.colors.canvas);
    paintScene(painter, still.subject, {}, crowdPainter);
    paintMarks(easel, still);
    paintLegends(easel, still, false);
}

} // namespace gridtune::ui
