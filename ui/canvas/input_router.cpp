#include "ui/canvas/input_router.hpp"

#include <QApplication>
#include <QLineEdit>
#include <QMouseEvent>
#include <cmath>

namespace gridtune::ui {

InputRouter::InputRouter(QWidget& canvas, const ViewTransform& view) : m_canvas(canvas), m_view(view)
{
    qApp->installEventFilter(this);
}

void InputRouter::setInput(CanvasInput* input)
{
    if (m_input)
        m_input->cancel();
    m_input = input;
    m_button = Qt::NoButton;
    m_drag = Drag::Tool;
    emit changed();
}

void InputRouter::paint(const PaintContext& context) const
{
    const Point at = m_view.toWorld(m_pointer.value_or(QPointF()));
    if (m_input)
        m_input->paint(context, m_pointer && !m_spaceHeld && m_drag == Drag::Tool ? &at : nullptr);
}

Qt::CursorShape InputRouter::cursor() const
{
    if (m_drag != Drag::Tool)
        return Qt::ClosedHandCursor;
    return m_input && !m_spaceHeld ? m_input->cursor() : Qt::OpenHandCursor;
}

bool InputRouter::eventFilter(QObject* watched, QEvent* event)
{
    const auto* receiver = qobject_cast<QWidget*>(watched);
    if (!receiver)
        return false;
    if (event->type() == QEvent::KeyPress || event->type() == QEvent::KeyRelease) {
        if (takeSpace(*receiver, dynamic_cast<QKeyEvent&>(*event)))
            return true;
    } else if (event->type() == QEvent::FocusIn && receiver != &m_canvas && m_button == Qt::NoButton) {
        // Whoever tabs to a button wants Space for it, wherever the mouse was left.
        const Qt::FocusReason reason = dynamic_cast<QFocusEvent&>(*event).reason();
        if (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason) {
            m_pointer.reset();
            emit changed();
        }
    }
    return receiver == &m_canvas && takeCanvasEvent(*event);
}

bool InputRouter::takeCanvasEvent(QEvent& event)
{
    switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        press(dynamic_cast<QMouseEvent&>(event));
        break;
    case QEvent::MouseMove:
        move(dynamic_cast<QMouseEvent&>(event));
        break;
    case QEvent::MouseButtonRelease:
        if (const auto& mouse = dynamic_cast<QMouseEvent&>(event); mouse.button() == m_button)
            endDrag(mouse.modifiers());
        break;
    case QEvent::Wheel:
        scroll(dynamic_cast<QWheelEvent&>(event));
        break;
    case QEvent::NativeGesture:
        if (const auto& pinch = dynamic_cast<QNativeGestureEvent&>(event);
            pinch.gestureType() == Qt::ZoomNativeGesture)
            emit zoomed(1 + pinch.value(), placeOf(pinch));
        break;
    case QEvent::ShortcutOverride:
        if (!isBusy() || !dynamic_cast<QKeyEvent&>(event).matches(QKeySequence::Undo))
            return false;
        break;
    case QEvent::KeyPress:
        if (!useKey(dynamic_cast<QKeyEvent&>(event)))
            return false;
        break;
    case QEvent::Leave:
        m_pointer.reset();
        emit changed();
        return false;
    // A dialog that opens during a drag takes the release of the button for itself.
    case QEvent::WindowDeactivate:
    case QEvent::WindowBlocked:
        m_spaceHeld = false;
        endDrag({});
        emit changed();
        return false;
    default:
        return false;
    }
    event.accept();
    emit changed();
    return true;
}

/// Space pans whenever the pointer is over the canvas, whichever button or list has the focus.
bool InputRouter::takeSpace(const QWidget& receiver, const QKeyEvent& event)
{
    const bool pressed = event.type() == QEvent::KeyPress;
    const bool ours = receiver.window() == m_canvas.window() && !qobject_cast<const QLineEdit*>(&receiver);
    if (event.key() != Qt::Key_Space || !(m_spaceHeld || (pressed && ours && m_pointer)))
        return false;
    if (!event.isAutoRepeat())
        m_spaceHeld = pressed;
    emit changed();
    return true;
}

void InputRouter::press(const QMouseEvent& event)
{
    if (m_button != Qt::NoButton && m_button != event.button())
        return;
    m_button = event.button();
    m_pointer = m_pressed = placeOf(event);
    m_drag = dragWith(m_button);
    if (m_drag == Drag::Tool && event.type() == QEvent::MouseButtonDblClick)
        m_input->doubleClick(pointerWith(event.modifiers()));
    else if (m_drag == Drag::Tool)
        m_input->press(pointerWith(event.modifiers()));
}

void InputRouter::move(const QMouseEvent& event)
{
    const QPointF now = placeOf(event);
    const QPointF before = std::exchange(m_pointer, now).value_or(now);
    if (m_drag == Drag::Pan)
        emit panned(now - before);
    else if (m_drag == Drag::Orbit)
        emit orbited(now - before);
    else if (m_input)
        m_input->move(pointerWith(event.modifiers()));
}

void InputRouter::endDrag(Qt::KeyboardModifiers modifiers)
{
    if (m_button != Qt::NoButton && m_drag == Drag::Tool)
        m_input->release(pointerWith(modifiers));
    else if (m_button == Qt::LeftButton && !m_input && m_pointer == m_pressed)
        emit clickedInVain();
    m_button = Qt::NoButton;
    m_drag = Drag::Tool;
}

void InputRouter::scroll(const QWheelEvent& event)
{
    constexpr double notch = 120;
    const QPointF pixels = event.pixelDelta().isNull() ? QPointF(event.angleDelta()) / 2 : event.pixelDelta();
    if (event.modifiers().testFlag(Qt::ControlModifier))
        emit zoomed(std::pow(1.25, event.angleDelta().y() / notch), placeOf(event));
    else
        emit panned(event.modifiers().testFlag(Qt::ShiftModifier) ? pixels.transposed() : pixels);
}

bool InputRouter::useKey(const QKeyEvent& event)
{
    if (isBusy() && event.key() == Qt::Key_Escape)
        m_input->cancel();
    else if (isBusy() && event.matches(QKeySequence::Undo))
        m_input->undo();
    else
        return (m_input && m_input->key(event.key(), event.modifiers())) || useSpareKey(event);
    return true;
}

/// With the arrows and Insert, the canvas can be worked without a mouse.
bool InputRouter::useSpareKey(const QKeyEvent& event)
{
    if (const auto direction = arrowDirection(event.key())) {
        const QPointF pixels = *direction * (event.modifiers().testFlag(Qt::ShiftModifier) ? 100 : 10);
        if (dragWith(Qt::LeftButton) == Drag::Orbit)
            emit orbited(pixels);
        else
            emit panned(-pixels);
    } else if (event.key() == Qt::Key_Insert && m_input && m_button == Qt::NoButton) {
        m_button = Qt::LeftButton;
        m_pointer = QRectF({}, m_view.size()).center();
        m_input->press(pointerWith(event.modifiers()));
        endDrag(event.modifiers());
    } else {
        return false;
    }
    return true;
}

InputRouter::Drag InputRouter::dragWith(Qt::MouseButton button) const
{
    if (button == Qt::MiddleButton || m_spaceHeld)
        return Drag::Pan;
    if (m_view.is3d() && (!m_input || m_input->orbits() || button == Qt::RightButton))
        return Drag::Orbit;
    return m_input ? Drag::Tool : Drag::Pan;
}

QPointF InputRouter::placeOf(const QSinglePointEvent& event) const
{
    return event.position() * (m_view.size().width() / m_canvas.width());
}

Pointer InputRouter::pointerWith(Qt::KeyboardModifiers modifiers) const
{
    const Point at = m_view.tidy(m_view.toWorld(m_pointer.value_or(QPointF())));
    return {m_view.isSliceEdgeOn() ? at : m_view.slice().onto(at), m_button, modifiers};
}

} // namespace gridtune::ui
