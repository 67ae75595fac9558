#pragma once

#include "ui/canvas/canvas_input.hpp"

#include <QObject>

class QKeyEvent;
class QMouseEvent;
class QSinglePointEvent;
class QWheelEvent;
class QWidget;

namespace gridtune::ui {

/// Sorts a canvas's mouse and key events: some steer the view, and the rest go to a tool. Places are in the
/// view's pixels.
class InputRouter : public QObject {
    Q_OBJECT

public:
    /// `view` must cover the whole of `canvas`.
    InputRouter(QWidget& canvas, const ViewTransform& view);

    /// Cancels what the one before had half done. Without one, every drag steers.
    void setInput(CanvasInput* input);
    void cancel() { setInput(m_input); }
    /// Nothing while it is off the canvas.
    std::optional<QPointF> pointer() const { return m_pointer; }
    /// What the tool shows over the scene.
    void paint(const PaintContext& context) const;
    Qt::CursorShape cursor() const;

signals:
    void zoomed(double factor, QPointF anchor);
    void panned(QPointF pixels);
    void orbited(QPointF pixels);
    /// A click that no tool was there to take.
    void clickedInVain();
    /// The pointer, the cursor or what the tool shows.
    void changed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// What a drag does.
    enum class Drag { Tool, Pan, Orbit };

    bool takeCanvasEvent(QEvent& event);
    bool takeSpace(const QWidget& receiver, const QKeyEvent& event);
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void endDrag(Qt::KeyboardModifiers modifiers);
    void scroll(const QWheelEvent& event);
    bool useKey(const QKeyEvent& event);
    bool useSpareKey(const QKeyEvent& event);
    bool isBusy() const { return m_input && m_input->isBusy(); }
    Drag dragWith(Qt::MouseButton button) const;
    QPointF placeOf(const QSinglePointEvent& event) const;
    Pointer pointerWith(Qt::KeyboardModifiers modifiers) const;

    QWidget& m_canvas;
    const ViewTransform& m_view;
    CanvasInput* m_input = nullptr;
    std::optional<QPointF> m_pointer;
    QPointF m_pressed;
    Qt::MouseButton m_button = Qt::NoButton;
    Drag m_drag = Drag::Tool;
    bool m_spaceHeld = false;
};

} // namespace gridtune::ui
