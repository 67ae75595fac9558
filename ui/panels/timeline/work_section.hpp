#pragma once

#include "ui/panels/timeline/funnel.hpp"
#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QPushButton;

namespace gridtune::ui {

/// The funnel from all pairs down to hits, for the frame shown, and how it differs under a pinned setting.
class WorkSection : public QWidget {
    Q_OBJECT

public:
    explicit WorkSection(Workspace& workspace);

private:
    void addVolumeChoice(QGridLayout& grid);
    void togglePin();
    void showPin();
    void showFrame(const ShownFrame& shown);
    void showTree(const ShownFrame& shown);

    Workspace& m_workspace;
    std::optional<Funnel> m_funnel;
    QLabel* m_tree;
    QLabel* m_pinNote;
    QPushButton* m_pin;
};

} // namespace gridtune::ui
