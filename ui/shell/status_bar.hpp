#pragma once

#include "ui/canvas/canvas.hpp"

#include <QStatusBar>

class QLabel;

namespace gridtune::ui {

/// The tool's hint at the left. At the right, the pointer's place, the numbers of objects and queries, and
/// the zoom.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(const Workspace& workspace, const Canvas& canvas);

    void setHint(const QString& text);
    /// In place of the hint, for a few seconds.
    void remark(const QString& text);

private:
    void showFigures();

    const Workspace& m_workspace;
    const Canvas& m_canvas;
    QLabel* m_hint;
    QLabel* m_figures;
};

} // namespace gridtune::ui
