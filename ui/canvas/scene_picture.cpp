#include "ui/canvas/scene_picture.hpp"

#include "ui/canvas/sheet.hpp"
#include "ui/canvas/solid_painter.hpp"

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
    const ShownFrame& shown = *subject.shown;
    const Sight sight = subject.sight();
    const TreeInWorld tree{subject.tree ? subject.tree->cells() : shown.result.cells, shown.result.root,
                           subject.world};
    const auto paintTree = [&] {
        paintCells(context, tree, settingOf(shown.choice).cellLimit);
        flashes.paint(context);
    };
    if (!context.view.is3d()) {
        paintTree();
        paintWorldEdge(context, subject.world, subject.endsAtWorld);
        paintBodies(context, shown.result, sight, crowdPainter);
        return;
    }
    const Room room{subject.world, subject.upAxis};
    const Solids solids(context, room, shown.result, sight);
    paintWalls(context, room);
    solids.paintShadows();
    paintLeafBoxes(context, tree);
    solids.paintBehindSlice(crowdPainter);
    paintSlice(context, room, paintTree);
    solids.paintBeforeSlice(crowdPainter);
}

} // namespace gridtune::ui
