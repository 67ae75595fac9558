#include "ui/canvas/canvas.hpp"

#include "ui/canvas/body_painter.hpp"
#include "ui/canvas/legend.hpp"

#include <QApplication>
#include <QLineEdit>
#include <QMouseEvent>

#include <cmath>

namespace gridtune::ui {

Canvas::Canvas(Workspace& workspace) : m_workspace(workspace)
{
    setAccessibleName(tr("Canvas"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMouseTracking(true);
    setMinimumSize(320, 200);
    qApp->installEventFilter(this);

    m_clock.start();
    m_animation.setInterval(16);
    connect(&m_animation, &QTimer::timeout, this, [this] {
        if (!m_flashes.advance(m_clock.elapsed()))
            m_animation.stop();
        // Playback repaints often enough by itself.
        if (!m_workspace.transport.isPlaying())
            update();
    });

    const auto repaintLater = [this] { update(); };
    connect(&workspace.live, &LiveFrame::changed, this, &Canvas::showFrame);
    connect(&workspace.layerView, &LayerView::changed, this, repaintLater);
    connect(&workspace.document, &Document::selectionChanged, this, repaintLater);
    connect(&workspace.referee, &Referee::changed, this, [this] {
        if (const auto& check = m_workspace.referee.frameCheck(); check && !check->verdict.agrees())
            update();
    });
    connect(&workspace.document, &Document::sceneChanged, this, [this] {
        if (m_fitted)
            fit();
    });
    connect(&workspace.document, &Document::replaced, this, [this] {
        setInput(m_input);
        m_flashes.clear();
        fit();
    });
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
    m_panning = false;
    refresh();
}

void Canvas::fit()
{
    m_fitted = true;
    m_view.fit(m_workspace.document.scene().world);
    refresh();
}

void Canvas::zoom(double factor)
{
    zoomAt(factor, m_pointer.value_or(QRectF(rect()).center()));
}

void Canvas::setYUp(bool up)
{
    m_view.setYUp(up);
    if (m_fitted)
        fit();
    refresh();
}

void Canvas::zoomAt(double factor, QPointF anchor)
{
    m_fitted = false;
    m_view.zoom(factor, anchor);
    refresh();
}

void Canvas::pan(QPointF pixels)
{
    m_fitted = false;
    m_view.pan(pixels);
    refresh();
}

void Canvas::refresh()
{
    if (m_panning || m_spaceHeld)
        setCursor(m_panning ? Qt::ClosedHandCursor : Qt::OpenHandCursor);
    else
        setCursor(m_input ? m_input->cursor() : Qt::ArrowCursor);
    update();
    emit moved();
}

void Canvas::showFrame()
{
    const FrameResult& result = m_workspace.live.shown()->result;
    m_flashes.add(result.changes, result.root, m_clock.elapsed());
    if (m_flashes.advance(m_clock.elapsed()) && !m_animation.isActive())
        m_animation.start();
    update();
}

void Canvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const Easel easel{painter, m_view, colorsOf(QApplication::palette())};
    const Scene& scene = m_workspace.document.scene();
    const std::shared_ptr<const ShownFrame>& shown = m_workspace.live.shown();
    const FrameResult& result = shown->result;
    // The frame shown may be a moment behind the transport, and the marks on it should match it.
    const Sight sight{result.frame.index, m_workspace.sight().hiddenLayers};

    painter.fillRect(rect(), easel.colors.canvas);
    paintCells(easel, result, settingOf((shown->scene ? *shown->scene : scene).grid).cellLimit);
    m_flashes.paint(easel, m_clock.elapsed());
    paintWorldEdge(easel, scene.world);
    paintBodies(easel, result, sight);
    if (const auto& check = m_workspace.referee.frameCheck(); check && check->frame == shown)
        paintDisagreements(easel, result.frame, check->verdict);
    paintEmitters(easel, scene, sight);
    paintSelection(easel, scene, m_workspace.document.selection(), sight);
    if (const std::optional<Point> at = hover(); m_input)
        m_input->paint(easel, at && !m_spaceHeld ? &*at : nullptr);
    paintLegend(easel, scene, sight);
}

void Canvas::resizeEvent(QResizeEvent* /*event*/)
{
    m_view.resize(size());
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
            zoomAt(1 + gesture.value(), gesture.position());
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
    return {m_view.tidy(m_view.toWorld(pixel)), m_button, modifiers};
}

void Canvas::mousePressEvent(QMouseEvent* event)
{
    if (m_button != Qt::NoButton && m_button != event->button())
        return;
    m_button = event->button();
    m_pointer = event->position();
    m_panning = m_button == Qt::MiddleButton || m_spaceHeld;
    if (!m_panning && m_input && event->type() == QEvent::MouseButtonDblClick)
        m_input->doubleClick(pointerAt(event->position(), event->modifiers()));
    else if (!m_panning && m_input)
        m_input->press(pointerAt(event->position(), event->modifiers()));
    refresh();
}

void Canvas::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF before = std::exchange(m_pointer, event->position()).value_or(event->position());
    if (m_panning)
        pan(event->position() - before);
    else if (m_input)
        m_input->move(pointerAt(event->position(), event->modifiers()));
    refresh();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == m_button)
        endDrag(event->modifiers());
}

void Canvas::endDrag(Qt::KeyboardModifiers modifiers)
{
    if (m_button != Qt::NoButton && !m_panning && m_input)
        m_input->release(pointerAt(m_pointer.value_or(QPointF()), modifiers));
    m_button = Qt::NoButton;
    m_panning = false;
    refresh();
}

void Canvas::wheelEvent(QWheelEvent* event)
{
    constexpr double notch = 120;
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        zoomAt(std::pow(1.25, event->angleDelta().y() / notch), event->position());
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
        pan(*direction * (event.modifiers().testFlag(Qt::ShiftModifier) ? -100 : -10));
    } else if (event.key() == Qt::Key_Escape) {
        m_workspace.document.select({});
    } else if (event.key() == Qt::Key_Insert && m_input && m_button == Qt::NoButton) {
        m_button = Qt::LeftButton;
        m_pointer = QRectF(rect()).center();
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
