#pragma once

#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QLabel;
class QPushButton;

namespace gridtune::ui {

/// The verdict's line on tunnelled pairs: their number, the way to one, and the cure. It is hidden while none
/// is known.
class TunnelRow : public QWidget {
    Q_OBJECT

public:
    TunnelRow(Workspace& workspace, QWidget* parent);

private:
    void refresh();
    void showNext();
    void sweepLayer();

    Workspace& m_workspace;
    QLabel* m_count;
    QPushButton* m_show;
    QPushButton* m_sweep;
};

} // namespace gridtune::ui
