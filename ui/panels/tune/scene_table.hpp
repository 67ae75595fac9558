#pragma once

#include "ui/simulation/workspace.hpp"

#include <QTableWidget>

namespace gridtune::ui {

/// The scenes of the tuning, each with its cost at the current setting and at the selected option. It is
/// hidden while the open scene is the only one.
class SceneTable : public QTableWidget {
    Q_OBJECT

public:
    explicit SceneTable(Workspace& workspace);

    /// `selected` is one of the active tuner's options, or null.
    void showCosts(const TuningOption* selected);

protected:
    /// Delete removes the row's scene, and not the objects that are selected on the canvas.
    bool event(QEvent* event) override;
    /// The arrow keys show the details that pointing does.
    void keyPressEvent(QKeyEvent* event) override;

private:
    void makeRows();
    void fitRows();
    void showRow(int row, const QString& current, const QString& selected, const QString& details);
    void showScene(int row, std::size_t scene, const TuningOption* selected);
    void removeScene(int row);

    Workspace& m_workspace;
};

} // namespace gridtune::ui
