#pragma once

#include "ui/simulation/workspace.hpp"

#include <QAbstractSlider>

namespace gridtune::ui {

/// Where frames lie along the plot.
struct FrameAxis {
    double left = 0;
    double width = 1;
    int frames = 1;

    double xOf(int frame) const { return frames < 2 ? left : left + width * frame / (frames - 1); }
    int frameAt(double x) const { return qRound(std::clamp((x - left) / width, 0.0, 1.0) * (frames - 1)); }
};

/// The time of each frame, with its splits and merges. It is also the scrubber.
class CostPlot : public QAbstractSlider {
    Q_OBJECT

public:
    explicit CostPlot(Workspace& workspace);

    FrameAxis axis() const;
    QSize sizeHint() const override { return {0, 78}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QRectF area() const;
    void paintCosts(QPainter& painter) const;

    Workspace& m_workspace;
};

} // namespace gridtune::ui
