#pragma once

#include "ui/panels/tune/tuning_actions.hpp"
#include "ui/simulation/workspace.hpp"

#include <QTabWidget>

namespace gridtune::ui {

/// The tabs at the right of the window.
class SidePanel : public QTabWidget {
    Q_OBJECT

public:
    SidePanel(Workspace& workspace, const TuningActions& actions);

    /// After those that it has.
    void addPage(QWidget* page, const QString& title);
    /// That suits its font.
    int usualWidth() const;
};

} // namespace gridtune::ui
