#pragma once

#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QLabel;
class QPushButton;
class QTableView;

namespace gridtune::ui {

class LayersPanel : public QWidget {
    Q_OBJECT

public:
    explicit LayersPanel(Workspace& workspace);

private:
    void addLayer();
    void removeLayer();
    void refresh();

    Workspace& m_workspace;
    QTableView* m_list;
    QTableView* m_matrix;
    QPushButton* m_add;
    QPushButton* m_remove;
    QLabel* m_problem;
    QLabel* m_idle;
};

} // namespace gridtune::ui
