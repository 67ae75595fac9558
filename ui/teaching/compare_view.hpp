#pragma once

#include "ui/canvas/canvas.hpp"

namespace gridtune::ui {

/// Holds the canvas. While two settings are compared, the pinned one has a canvas at its left with the same
/// view, and each has its setting above it and its funnel under it.
class CompareView : public QWidget {
    Q_OBJECT

public:
    CompareView(Workspace& workspace, Canvas* canvas);

    /// Of the canvases that are shown, from the left.
    std::vector<CanvasSnapshot> stills() const;
    double magnification() const { return m_canvas->magnification(); }

private:
    Canvas* m_canvas;
    Canvas* m_twin;
};

} // namespace gridtune::ui
