#pragma once

#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QHBoxLayout;
class QLabel;

namespace gridtune::ui {

/// The playback controls over the cost plot. Its `actions()` belong in a menu too.
class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(Workspace& workspace);

private:
    QAction* addButton(QHBoxLayout& row, const QString& icon, const QString& text, const QKeySequence& key);
    void addSpeed(QHBoxLayout& row);
    /// What the plot's colours mean, and the link to its peak.
    void addLegend(QHBoxLayout& row);
    void addWorstFrame(QHBoxLayout& row);
    void showState();
    void showFrame();

    Workspace& m_workspace;
    QAction* m_play = nullptr;
    QLabel* m_frame;
};

} // namespace gridtune::ui
