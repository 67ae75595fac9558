#pragma once

#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QLabel;
class QMenu;
class QPushButton;

namespace gridtune::ui {

class HeatMap;

/// The heat map, under a menu that says what its costs stand for.
class AllSettingsSection : public QWidget {
    Q_OBJECT

public:
    explicit AllSettingsSection(Workspace& workspace);

private:
    void fillOptions(QMenu& menu);
    void refresh();

    Workspace& m_workspace;
    QPushButton* m_options;
    HeatMap* m_map;
    QLabel* m_noAxes;
};

} // namespace gridtune::ui
