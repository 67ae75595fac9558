#include "ui/canvas/canvas.hpp"

#include "ui/canvas/mark_painter.hpp"
#include "ui/canvas/motion_painter.hpp"
#include "ui/theme/theme.hpp"

#include <QToolTip>

namespace gridtune::ui {
namespace {

bool isSlowToPaint(const FrameResult& result)
{
    return result.frame.bodies.size() > 10 * crowd;
}

} // namespace

Canvas::Canvas(Workspace& workspace, Side side) : m_workspace(workspace), m_side(side)
{
    setObjectName(side == Side::Current ? "canvas" : "pinnedCanvas");
    setAccessibleName(side == Side::Current ? tr("Canvas") : tr("Canvas of the pinned setting"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMouseTracking(true);
    setMinimumSize(240, 120);

    connect(&m_router, &InputRouter::zoomed, this, &Canvas::zoomAt);
    connect(&m_router, &InputRouter::panned, this, &Canvas::pan);
    connect(&m_router, &InputRouter::orbited, this, &Canvas::orbit);
    connect(&m_router, &InputRouter::clickedInVain, this, [this] {
        QToolTip::showText(QCursor::pos(),
                           tr("The tools work on the right side. Click Swap to bring this one there."), this);
    });
    connect(&m_router, &InputRouter::changed, this, &Canvas::refresh);

    m_clock.start();
    connect(&m_animation, &QTimer::timeout, this, &Canvas::fadeFlashes);

    const auto repaintLater = [this] { update(); };
    m_lateRepaint.setSingleShot(true);
    m_lateRepaint.setInterval(17);
    connect(&m_lateRepaint, &QTimer::timeout, this, repaintLater);
    connect(&workspace.transport, &Transport::frameChanged, this, [this] {
        if (m_lateRepaint.isActive())
            update();
    });
    connect(&workspace.live, &LiveFrame::changed, this, &Canvas::showFrame);
    connect(&workspace.viewpoint, &Viewpoint::changed, this, &Canvas::followViewpoint);
    connect(&workspace.viewpoint, &Viewpoint::jumped, this, &Canvas::fit);
    connect(&workspace.layerView, &LayerView::changed, this, repaintLater);
    connect(&workspace.inquiry, &Inquiry::changed, this, repaintLater);
    connect(&workspace.document, &Document::selectionChanged, this, repaintLater);
    connect(&workspace.tunnels, &TunnelWatch::changed, this, repaintLater);
    connect(&workspace.code.check(), &CodeCheck::changed, this, repaintLater);
    connect(&workspace.code, &Tuner::changed, this, [this] {
        // Painting at each report of progress would disturb the timing.
        if (m_workspace.code.state() != Tuner::State::Working)
            update();
    });
    connect(&workspace.validator, &ValidationRunner::changed, this, [this] {
        if (const auto& check = m_workspace.validator.frameCheck(); check && !check->verdict.agrees())
            update();
    });
    connect(&workspace.document, &Document::sceneChanged, this, [this] {
        followViewpoint();
        if (m_fitted)
            fit();
    });
    connect(&workspace.document, &Document::replaced, this, [this] {
        m_router.cancel();
        m_flashes.clear();
    });
    followViewpoint();
}

std::optional<Point> Canvas::hover() const
{
    const std::optional<QPointF> pointer = m_router.pointer();
    return pointer ? std::optional(m_view.toWorld(*pointer)) : std::nullopt;
}

void Canvas::fit()
{
    m_fitted = true;
    fitView();
    refresh();
    emit steered();
}

void Canvas::fitView()
{
    const Bounds& world = m_workspace.document.scene().world;
    if (m_workspace.viewpoint.isPresenting())
        m_view.fit(world, {8, 6, 8, 32});
    else
        m_view.fit(world);
}

void Canvas::zoom(double factor)
{
    zoomAt(factor, m_router.pointer().value_or(QRectF({}, m_view.size()).center()));
}

void Canvas::follow(const Canvas& other)
{
    const QSizeF size = m_view.size();
    m_view = other.m_view;
    m_view.resize(size);
    m_fitted = other.m_fitted;
    if (m_fitted)
        fitView();
    refresh();
}

std::shared_ptr<const ShownFrame> Canvas::shown() const
{
    const std::shared_ptr<const ShownFrame>& current = m_workspace.live.shown();
    return m_side == Side::Pinned && current->pinned ? current->pinned : current;
}

CanvasSnapshot Canvas::snapshot() const
{
    const Viewpoint& viewpoint = m_workspace.viewpoint;
    CanvasSnapshot snapshot{.subject = {shown(), m_workspace.document.scene().world, m_view, &currentColors(),
                                        m_workspace.sight().hiddenLayers, viewpoint.upAxis()},
                            .scene = m_workspace.document.snapshot(),
                            .showsVolumes = viewpoint.showsVolumes(),
                            .showsSphereFits = viewpoint.showsSphereFits(),
                            .showsLegend = viewpoint.showsLegend(),
                            .textScale = viewpoint.isPresenting() ? largeTextScale / magnification() : 1};
    snapshot.subject.showsQueries = viewpoint.showsQueries();
    if (const CodeTuner& code = m_workspace.code; code.isActive() && m_side == Side::Current) {
        snapshot.hasCodeMisses = !code.check().totals().agrees();
        if (const CodeCheck::FaultyFrame* faults = code.faultsIn(*shown()))
            snapshot.verdict = faults->verdict;
    } else if (const Verdict* verdict = m_workspace.validator.verdictFor(*shown())) {
        snapshot.verdict = *verdict;
    }
    std::ranges::copy(m_workspace.tunnels.marksIn(*shown()), std::back_inserter(snapshot.tunnels));
    snapshot.hasTunnels = m_workspace.tunnels.totals().pairs() > 0;
    if (const Inquiry& inquiry = m_workspace.inquiry; m_side == Side::Current) {
        snapshot.findings = inquiry.findings();
        snapshot.subject.tree = inquiry.steppedTree();
        snapshot.step = inquiry.trace() ? std::optional(inquiry.step()) : std::nullopt;
    }
    return snapshot;
}

void Canvas::followViewpoint()
{
    m_view.resize(QSizeF(size()) / magnification());
    m_view.setThinLine(m_workspace.viewpoint.isPresenting() ? 1 : 0);
    m_view.look(m_workspace.viewpoint);
    // A 3D view keeps its scale while it turns.
    if (m_fitted && !m_view.is3d())
        fit();
    refresh();
}

void Canvas::zoomAt(double factor, QPointF anchor)
{
    m_fitted = false;
    m_view.zoom(factor, anchor);
    refresh();
    emit steered();
}

void Canvas::pan(QPointF pixels)
{
    m_fitted = false;
    m_view.pan(pixels);
    refresh();
    emit steered();
}

void Canvas::orbit(QPointF pixels)
{
    constexpr double degreesAPixel = 0.4;
    m_fitted = false;
    m_workspace.viewpoint.turn(-pixels.x() * degreesAPixel, pixels.y() * degreesAPixel);
    emit steered();
}

void Canvas::refresh()
{
    setCursor(m_router.cursor());
    update();
    emit moved();
}

void Canvas::showFrame()
{
    if (!isVisible())
        return;
    const FrameResult& result = shown()->result;
    m_flashes.add(result.changes, result.root, m_clock.elapsed());
    // A smooth fade over a crowd would keep the next input waiting.
    if (m_flashes.advance(m_clock.elapsed()))
        m_animation.start(isSlowToPaint(result) ? Flashes::duration / 4 : 16);
    // A crowd takes much of a frame's time to work out, and much to paint. So in playback, the painting waits
    // until the next frame is asked for, and the two go on side by side.
    if (m_workspace.transport.isPlaying() && m_workspace.live.isCurrent() && isSlowToPaint(result))
        m_lateRepaint.start();
    else
        update();
}

void Canvas::fadeFlashes()
{
    // Painting the old frame again would hold up the one that is awaited.
    if (!m_workspace.live.isCurrent() && isSlowToPaint(m_workspace.live.shown()->result))
        return;
    if (!m_flashes.advance(m_clock.elapsed()))
        m_animation.stop();
    // Playback repaints often enough by itself.
    if (!m_workspace.transport.isPlaying())
        update();
}

void Canvas::paintEvent(QPaintEvent* /*event*/)
{
    m_lateRepaint.stop();
    QPainter painter(this);
    painter.scale(magnification(), magnification());
    // Text has been made larger already.
    QFont letters = font();
    letters.setPointSizeF(QFontInfo(letters).pointSizeF() / magnification());
    painter.setFont(letters);

    const CanvasSnapshot now = snapshot();
    const PaintContext context{painter, m_view, *now.subject.colors};
    painter.drawImage(0, 0, m_picture.imageOf(now.subject, m_flashes, *this, magnification()));
    paintMarks(context, now);
    // Findings mark the objects that they are about.
    if (!m_workspace.inquiry.isAboutSelection() || m_side == Side::Pinned)
        paintSelection(context, *now.scene, m_workspace.document.selection(), now.subject.sight());
    paintLinks(context, *now.scene, m_workspace.document.selection(), now.subject.sight());
    m_router.paint(context);
    paintLegends(context, now, true);
}

void Canvas::resizeEvent(QResizeEvent* /*event*/)
{
    m_view.resize(QSizeF(size()) / magnification());
    if (m_fitted)
        fit();
}

} // namespace gridtune::ui
