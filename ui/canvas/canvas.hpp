#pragma once

#include "ui/canvas/canvas_snapshot.hpp"
#include "ui/canvas/input_router.hpp"
#include "ui/simulation/workspace.hpp"

#include <QWidget>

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
    void setInput(CanvasInput* input) { m_router.setInput(input); }
    /// Fits the world, and keeps it fitted until the user zooms or pans.
    void fit();
    void zoom(double factor);
    /// Takes over the zoom and the place in the middle.
    void follow(const Canvas& other);
    /// The widget's pixels to each of the view's.
    double magnification() const { return m_workspace.viewpoint.isPresenting() ? 2 : 1; }
    CanvasSnapshot snapshot() const;

signals:
    /// The view or the pointer has moved.
    void moved();
    /// It has been zoomed, panned or fitted.
    void steered();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    std::shared_ptr<const ShownFrame> shown() const;
    void fitView();
    void showFrame();
    void fadeFlashes();
    void followViewpoint();
    void zoomAt(double factor, QPointF anchor);
    void pan(QPointF pixels);
    void orbit(QPointF pixels);
    void refresh();

    Workspace& m_workspace;
    Side m_side;
    ViewTransform m_view;
    InputRouter m_router{*this, m_view};
    ScenePicture m_picture;
    Flashes m_flashes;
    QElapsedTimer m_clock;
    QTimer m_animation;
    QTimer m_lateRepaint;
    bool m_fitted = true;
};

} // namespace gridtune::ui
