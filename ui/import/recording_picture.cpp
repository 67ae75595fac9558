#include "ui/import/recording_picture.hpp"

#include "core/formats/recording/recorded_scene.hpp"
#include "core/targets/new_scene.hpp"
#include "ui/canvas/cell_painter.hpp"
#include "ui/canvas/query_painter.hpp"
#include "ui/canvas/sheet.hpp"
#include "ui/canvas/solid_painter.hpp"
#include "ui/theme/text.hpp"

#include <QSettings>

namespace gridtune::ui {
namespace {

/// Painting is on the window's thread, so a larger frame is thinned out, and is not played.
constexpr std::size_t mostBodies = 20'000;

void thinOut(std::vector<Body>& bodies)
{
    const std::size_t stride = bodies.size() / mostBodies + 1;
    for (std::size_t i = stride; stride > 1 && i < bodies.size(); i += stride)
        bodies[i / stride] = std::move(bodies[i]);
    bodies.resize((bodies.size() + stride - 1) / stride);
}

} // namespace

RecordingPicture::RecordingPicture()
{
    setAccessibleName(tr("Picture of the recording"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(320, 200);
    m_viewpoint.setYUp(QSettings().value("yUp").toBool());
    connect(&m_transport, &Transport::frameChanged, this, [this] { update(); });
}

void RecordingPicture::play(const RecordingLink& link)
{
    const int frame = m_transport.frame();
    m_document.reset(link.source ? sceneOfRecording(link) : newScene());
    m_transport.seek(frame);
    m_transport.setPlaying(true);
    update();
}

void RecordingPicture::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const Colors& colors = currentColors();
    painter.fillRect(rect(), colors.canvas);
    painter.setPen(colors.quietText);
    const Scene& scene = m_document.scene();
    if (!scene.recording) {
        painter.drawText(rect(), Qt::AlignCenter, tr("The recording plays here once it can be read."));
        return;
    }

    const FrameSource& source = *scene.recording->source;
    FrameResult result{{.world = scene.world,
                        .bodies = source.bodiesIn(m_transport.frame()),
                        .queries = source.queriesIn(m_transport.frame())}};
    const std::size_t count = result.frame.bodies.size();
    if (count + result.frame.queries.size() > mostBodies)
        m_transport.setPlaying(false);
    thinOut(result.frame.bodies);

    const int captionHeight = fontMetrics().height() + 12;
    ViewTransform view;
    view.resize(size());
    view.look(m_viewpoint);
    view.fit(scene.world, QMarginsF(12, 12, 12, captionHeight));
    painter.drawImage(0, 0, imageOf(result, view));

    QStringList sides;
    for (int axis = 0; axis < scene.dimensions(); ++axis)
        sides.append(roughText(sizeOf(scene.world)[axis]));
    const QRect caption(12, height() - captionHeight, width() - 24, captionHeight);
    painter.setPen(colors.quietText);
    painter.drawText(
        caption, Qt::AlignVCenter,
        tr("Frame %1 of %2").arg(countText(m_transport.frame() + 1), countText(m_transport.frameCount())));
    painter.drawText(caption, Qt::AlignVCenter | Qt::AlignRight,
                     (count == 1 ? tr("1 object in %1") : tr("%1 objects in %2").arg(countText(count)))
                         .arg(sides.join(QStringLiteral(" × "))));
}

const QImage& RecordingPicture::imageOf(const FrameResult& result, const ViewTransform& view)
{
    const Colors& colors = currentColors();
    fitSheet(m_image, *this);
    m_image.fill(colors.canvas);
    QPainter painter(&m_image);
    const PaintContext context{painter, view, colors};
    const Sight sight{.projection = view.projection()};
    if (view.is3d()) {
        const Room room{result.frame.world, m_viewpoint.upAxis()};
        const Solids solids(context, room, result, sight);
        paintWalls(context, room);
        solids.paintShadows();
        solids.paintBehindSlice(m_crowdPainter);
        solids.paintBeforeSlice(m_crowdPainter);
    } else {
        paintWorldEdge(context, result.frame.world);
        paintBodies(context, result, sight, m_crowdPainter);
    }
    paintQueries(context, result.frame, {}, sight);
    return m_image;
}

} // namespace gridtune::ui
