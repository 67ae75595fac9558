#include "ui/canvas/scene_picture.hpp"

#include "ui/canvas/motion_painter.hpp"
#include "ui/canvas/query_painter.hpp"
#include "ui/canvas/sheet.hpp"
#include "ui/canvas/solid_painter.hpp"
#include "ui/canvas/swept_painter.hpp"

namespace gridtune::ui {

const QImage& ScenePicture::imageOf(const Subject& subject, const Flashes& flashes,
                                    const QPaintDevice& device, double magnification)
{
    if (fitSheet(m_image, device, magnification) || subject != m_subject || flashes.now() != m_flashTime) {
        m_subject = subject;
        m_flashTime = flashes.now();
        m_image.fill(subject.colors->canvas);
        QPainter painter(&m_image);
        paintScene(painter, subject, flashes, m_crowdPainter);
    }
    return m_image;
}

void paintScene(QPainter& painter, const ScenePicture::Subject& subject, const Flashes& flashes,
                CrowdPainter& crowdPainter)
{
    const PaintContext context{painter, subject.view, *subject.colors};
    const FrameResult& result = subject.shown->result;
    const Sight sight = subject.sight();
    const RegionsInWorld cells{subject.tree ? subject.tree->cells() : result.regions, result.root,
                               subject.world, kindOf(subject.shown->choice).structure == Structure::Hash};
    const auto paintSection = [&] {
        paintCells(context, cells);
        flashes.paint(context);
    };
    const auto paintPaths = [&] {
        if (result.counts.swept > 0)
            paintSweptPaths(context, result.frame, sight);
    };
    if (context.view.is3d()) {
        const Room room{subject.world, subject.upAxis};
        const Solids solids(context, room, result, sight);
        paintWalls(context, room);
        solids.paintShadows();
        paintLeafBoxes(context, cells);
        solids.paintBehindSlice(crowdPainter);
        paintSlice(context, room, paintSection);
        paintPaths();
        solids.paintBeforeSlice(crowdPainter);
    } else {
        paintSection();
        paintWorldEdge(context, subject.world, subject.endsAtWorld && !cells.isUnbounded);
        paintPaths();
        paintBodies(context, result, sight, crowdPainter);
    }
    if (subject.shown->scene)
        paintRoutes(context, *subject.shown->scene, sight);
    if (subject.showsQueries)
        paintQueries(context, result.frame, result.queryResults, sight);
}

} // namespace gridtune::ui
