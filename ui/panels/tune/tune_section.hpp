#pragma once

#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QMenu;
class QPushButton;

namespace gridtune::ui {

/// The heat map, the advice, and the buttons that act on it.
class TuneSection : public QWidget {
    Q_OBJECT

public:
    TuneSection(Workspace& workspace, QAction* exportAction);

private:
    void fillOptions(QMenu& menu);
    QHBoxLayout* buttons(QAction* exportAction);
    void refresh();
    std::pair<QString, QString> words() const;

    Workspace& m_workspace;
    QPushButton* m_options;
    QLabel* m_headline;
    QLabel* m_notes;
    QPushButton* m_apply;
    QPushButton* m_control;
};

} // namespace gridtune::ui
