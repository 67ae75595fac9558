#pragma once

#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QLabel;
class QPushButton;

namespace gridtune::ui {

/// The verdict's line on tunnelled pairs: their number, the way to one, and the cure.
class TunnelRow : public QWidget {
    Q_OBJECT

public:
    explicit TunnelRow(Workspace& workspace);

    /// Returns whether any pair is known to have tunnelled. If not, the row must be hidden.
    bool refresh();

private:
    void showNext();
    void sweepLayer();

    Workspace& m_workspace;
    QLabel* m_count;
    QPushButton* m_show;
    QPushButton* m_sweep;
};

} // namespace gridtune::ui
