#include "ui/canvas/canvas.hpp"

#include "ui/canvas/body_painter.hpp"

#include <QApplication>
#include <QLineEdit>
#include <QMouseEvent>

#include <cmath>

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
    qApp->installEventFilter(this);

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
    connect(&workspace.referee, &Referee::changed, this, [this] {
        if (const auto& check = m_workspace.referee.frameCheck(); check && !check->verdict.agrees())
            update();
    });
    connect(&workspace.document, &Document::sceneChanged, this, [this] {
        followViewpoint();
        if (m_fitted)
            fit();
    });
    connect(&workspace.document, &Document::replaced, this, [this] {
        setInput(m_input);
        m_flashes.clear();
    });
    followViewpoint();
}

std::optional<Point> Canvas::hover() const
{
    return m_pointer ? std::optional(m_view.toWorld(*m_pointer)) : std::nullopt;
}

void Canvas::setInput(CanvasInput* input)
{
    if (m_input)
        m_input->cancel();
    m_input = input;
    m_button = Qt::NoButton;
    m_drag = Drag::Tool;
    refresh();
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
    zoomAt(factor, m_pointer.value_or(QRectF({}, m_view.size()).center()));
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

Still Canvas::still() const
{
    const Viewpoint& viewpoint = m_workspace.viewpoint;
    Still still{.subject = {shown(), m_workspace.document.scene().world, m_view,
                            &colorsOf(QApplication::palette()), m_workspace.sight().hiddenLayers,
                            viewpoint.upAxis()},
                .scene = m_workspace.document.snapshot(),
                .showsVolumes = viewpoint.showsVolumes(),
                .showsSphereFits = viewpoint.showsSphereFits()};
    if (const Verdict* verdict = m_workspace.referee.verdictFor(*shown()))
        still.verdict = *verdict;
    if (const Inquiry& inquiry = m_workspace.inquiry; m_side == Side::Current) {
        still.findings = inquiry.findings();
        still.subject.tree = inquiry.steppedTree();
        still.step = inquiry.trace() ? std::optional(inquiry.step()) : std::nullopt;
    }
    return still;
}

QPointF Canvas::placeOf(const QSinglePointEvent& event) const
{
    return event.position() / magnification();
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
    if (m_drag != Drag::Tool || m_spaceHeld || m_side == Side::Pinned)
        setCursor(m_drag != Drag::Tool ? Qt::ClosedHandCursor : Qt::OpenHandCursor);
    else
        setCursor(m_input ? m_input->cursor() : Qt::ArrowCursor);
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

    const Still now = still();
    const Easel easel{painter, m_view, *now.subject.colors};
    painter.drawImage(0, 0, m_picture.imageOf(now.subject, m_flashes, *this, magnification()));
    paintMarks(easel, now);
    // Findings mark the objects that they are about.
    if (!m_workspace.inquiry.isAboutSelection() || m_side == Side::Pinned)
        paintSelection(easel, *now.scene, m_workspace.document.selection(), now.subject.sight());
    if (const std::optional<Point> at = hover(); m_input)
        m_input->paint(easel, at && !m_spaceHeld && m_drag == Drag::Tool ? &*at : nullptr);
    paintKeys(easel, now, true);
}

void Canvas::resizeEvent(QResizeEvent* /*event*/)
{
    m_view.resize(QSizeF(size()) / magnification());
    if (m_fitted)
        fit();
}

bool Canvas::event(QEvent* event)
{
    // A dialog that opens during a drag takes the release of the button for itself.
    if (event->type() == QEvent::WindowDeactivate || event->type() == QEvent::WindowBlocked)
        endDrag({});
    if (event->type() == QEvent::ShortcutOverride && m_input && m_input->isBusy() &&
        dynamic_cast<QKeyEvent&>(*event).matches(QKeySequence::Undo)) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::NativeGesture) {
        const auto& gesture = dynamic_cast<QNativeGestureEvent&>(*event);
        if (gesture.gestureType() == Qt::ZoomNativeGesture) {
            zoomAt(1 + gesture.value(), placeOf(gesture));
            return true;
        }
    }
    return QWidget::event(event);
}

/// Space pans whenever the pointer is over the canvas, whichever button or list has the focus.
bool Canvas::eventFilter(QObject* watched, QEvent* event)
{
    const bool pressed = event->type() == QEvent::KeyPress;
    if (event->type() == QEvent::WindowDeactivate)
        m_spaceHeld = false;
    if ((!pressed && event->type() != QEvent::KeyRelease) || !watched->isWidgetType())
        return false;
    const auto& key = dynamic_cast<QKeyEvent&>(*event);
    const bool ours =
        qobject_cast<QWidget*>(watched)->window() == window() && !qobject_cast<QLineEdit*>(watched);
    if (key.key() != Qt::Key_Space || !(m_spaceHeld || (pressed && ours && m_pointer)))
        return false;
    if (!key.isAutoRepeat())
        m_spaceHeld = pressed;
    refresh();
    return true;
}

Pointer Canvas::pointerAt(QPointF pixel, Qt::KeyboardModifiers modifiers) const
{
    const Point at = m_view.tidy(m_view.toWorld(pixel));
    return {m_view.isSliceEdgeOn() ? at : m_view.slice().onto(at), m_button, modifiers};
}

Canvas::Drag Canvas::dragWith(Qt::MouseButton button) const
{
    if (button == Qt::MiddleButton || m_spaceHeld)
        return Drag::Pan;
    if (m_side == Side::Pinned)
        return m_view.is3d() ? Drag::Orbit : Drag::Pan;
    return m_view.is3d() && (button == Qt::RightButton || (m_input && m_input->orbits())) ? Drag::Orbit
                                                                                          : Drag::Tool;
}

void Canvas::mousePressEvent(QMouseEvent* event)
{
    if (m_button != Qt::NoButton && m_button != event->button())
        return;
    m_button = event->button();
    m_pointer = placeOf(*event);
    m_drag = dragWith(m_button);
    if (m_drag == Drag::Tool && m_input && event->type() == QEvent::MouseButtonDblClick)
        m_input->doubleClick(pointerAt(placeOf(*event), event->modifiers()));
    else if (m_drag == Drag::Tool && m_input)
        m_input->press(pointerAt(placeOf(*event), event->modifiers()));
    refresh();
}

void Canvas::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF before = std::exchange(m_pointer, placeOf(*event)).value_or(placeOf(*event));
    if (m_drag == Drag::Pan)
        pan(placeOf(*event) - before);
    else if (m_drag == Drag::Orbit)
        orbit(placeOf(*event) - before);
    else if (m_input)
        m_input->move(pointerAt(placeOf(*event), event->modifiers()));
    refresh();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == m_button)
        endDrag(event->modifiers());
}

void Canvas::endDrag(Qt::KeyboardModifiers modifiers)
{
    if (m_button != Qt::NoButton && m_drag == Drag::Tool && m_input)
        m_input->release(pointerAt(m_pointer.value_or(QPointF()), modifiers));
    m_button = Qt::NoButton;
    m_drag = Drag::Tool;
    refresh();
}

void Canvas::wheelEvent(QWheelEvent* event)
{
    constexpr double notch = 120;
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        zoomAt(std::pow(1.25, event->angleDelta().y() / notch), placeOf(*event));
        return;
    }
    const QPointF pixels =
        event->pixelDelta().isNull() ? QPointF(event->angleDelta()) / 2 : event->pixelDelta();
    pan(event->modifiers().testFlag(Qt::ShiftModifier) ? pixels.transposed() : pixels);
}

void Canvas::keyPressEvent(QKeyEvent* event)
{
    const bool busy = m_input && m_input->isBusy();
    if (busy && event->key() == Qt::Key_Escape)
        m_input->cancel();
    else if (busy && event->matches(QKeySequence::Undo))
        m_input->undo();
    else if (!m_input || !m_input->key(event->key(), event->modifiers()))
        event->setAccepted(useKey(*event));
    update();
}

/// With the arrows and Insert, the canvas can be worked without a mouse.
bool Canvas::useKey(const QKeyEvent& event)
{
    if (const auto direction = arrowDirection(event.key())) {
        const QPointF pixels = *direction * (event.modifiers().testFlag(Qt::ShiftModifier) ? 100 : 10);
        if (dragWith(Qt::LeftButton) == Drag::Orbit)
            orbit(pixels);
        else
            pan(-pixels);
    } else if (event.key() == Qt::Key_Escape) {
        m_workspace.inquiry.ask({});
    } else if (event.key() == Qt::Key_Insert && m_input && m_button == Qt::NoButton) {
        m_button = Qt::LeftButton;
        m_pointer = QRectF({}, m_view.size()).center();
        m_input->press(pointerAt(*m_pointer, event.modifiers()));
        endDrag(event.modifiers());
    } else {
        return false;
    }
    return true;
}

void Canvas::leaveEvent(QEvent* /*event*/)
{
    m_pointer.reset();
    refresh();
}

} // namespace gridtune::ui
