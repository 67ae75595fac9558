#include "ui/canvas/scene_picture.hpp"

#include "ui/canvas/sheet.hpp"
#include "ui/canvas/solid_painter.hpp"

namespace gridtune::ui {

const QImage& ScenePicture::imageOf(const Subject& subject, const Flashes& flashes,
                                    const QPaintDevice& device)
{
    if (fitSheet(m_image, device) || subject != m_subject || flashes.now() != m_flashTime) {
        m_subject = subject;
        m_flashTime = flashes.now();
        paint(flashes);
    }
    return m_image;
}

void ScenePicture::paint(const Flashes& flashes)
{
    m_image.fill(m_subject.colors->canvas);
    QPainter painter(&m_image);
    const Easel easel{painter, m_subject.view, *m_subject.colors};
    const ShownFrame& shown = *m_subject.shown;
    const Sight sight{shown.result.frame.index, m_subject.hiddenLayers, easel.view.projection()};
    const auto paintTree = [&] {
        if (shown.scene)
            paintCells(easel, shown.result, settingOf(shown.scene->grid).cellLimit);
        flashes.paint(easel);
    };
    if (!easel.view.is3d()) {
        paintTree();
        paintWorldEdge(easel, m_subject.world);
        paintBodies(easel, shown.result, sight, m_crowdPainter);
        return;
    }
    const Room room{m_subject.world, m_subject.upAxis};
    const Solids solids(easel, room, shown.result, sight);
    paintWalls(easel, room);
    solids.paintShadows();
    paintLeafBoxes(easel, room, shown.result);
    solids.paintBehindSlice(m_crowdPainter);
    paintSlice(easel, room, paintTree);
    solids.paintBeforeSlice(m_crowdPainter);
}

} // namespace gridtune::ui
