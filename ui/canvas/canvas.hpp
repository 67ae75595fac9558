#pragma once

#include "ui/canvas/canvas_input.hpp"
#include "ui/canvas/still.hpp"
#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QSinglePointEvent;

namespace gridtune::ui {

/// Shows the live frame, zooms, pans and orbits, and hands all other input to a tool.
class Canvas : public QWidget {
    Q_OBJECT

public:
    /// Which setting's frame it shows.
    enum class Side { Current, Pinned };

    explicit Canvas(Workspace& workspace, Side side = Side::Current);

    const ViewTransform& view() const { return m_view; }
    std::optional<Point> hover() const;
    void setInput(CanvasInput* input);
    /// Fits the world, and keeps it fitted until the user zooms or pans.
    void fit();
    void zoom(double factor);
    /// Takes over the zoom and the place in the middle.
    void follow(const Canvas& other);
    /// The widget's pixels to each of the view's.
    double magnification() const { return m_workspace.viewpoint.isPresenting() ? 2 : 1; }
    Still still() const;

signals:
    /// The view or the pointer has moved.
    void moved();
    /// It has been zoomed, panned or fitted.
    void steered();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// What a drag does.
    enum class Drag { Tool, Pan, Orbit };

    std::shared_ptr<const ShownFrame> shown() const;
    QPointF placeOf(const QSinglePointEvent& event) const;
    void fitView();
    void showFrame();
    void fadeFlashes();
    void followViewpoint();
    void zoomAt(double factor, QPointF anchor);
    void pan(QPointF pixels);
    void orbit(QPointF pixels);
    Drag dragWith(Qt::MouseButton button) const;
    void refresh();
    void endDrag(Qt::KeyboardModifiers modifiers);
    bool useKey(const QKeyEvent& event);
    Pointer pointerAt(QPointF pixel, Qt::KeyboardModifiers modifiers) const;

    Workspace& m_workspace;
    Side m_side;
    ViewTransform m_view;
    CanvasInput* m_input = nullptr;
    ScenePicture m_picture;
    Flashes m_flashes;
    QElapsedTimer m_clock;
    QTimer m_animation;
    QTimer m_lateRepaint;
    std::optional<QPointF> m_pointer;
    Qt::MouseButton m_button = Qt::NoButton;
    bool m_fitted = true;
    Drag m_drag = Drag::Tool;
    bool m_spaceHeld = false;
};

} // namespace gridtune::ui
