#pragma once

#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QGridLayout;
class QLabel;
class QProgressBar;
class QPushButton;

namespace gridtune::ui {

/// The funnel from all pairs down to hits, for the frame shown, and how it differs under a pinned setting.
class WorkSection : public QWidget {
    Q_OBJECT

public:
    explicit WorkSection(Workspace& workspace);

private:
    struct Stage {
        QLabel* name = nullptr;
        QProgressBar* bar = nullptr;
        QLabel* count = nullptr;
        QLabel* difference = nullptr;
    };

    void addVolumeChoice(QGridLayout& grid);
    void togglePin();
    void showStages();
    void showPin();
    void showFrame(const ShownFrame& shown);
    void showTree(const ShownFrame& shown);

    Workspace& m_workspace;
    std::array<Stage, 5> m_stages;
    QLabel* m_tree;
    QLabel* m_pinNote;
    QPushButton* m_pin;
};

} // namespace gridtune::ui
