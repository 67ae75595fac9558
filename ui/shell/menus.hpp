#pragma once

#include "ui/canvas/canvas.hpp"

#include <QCoreApplication>
#include <QMenu>

namespace gridtune::ui {

/// The menus that keep no state of their own.
class Menus {
    Q_DECLARE_TR_FUNCTIONS(Menus)

public:
    /// Also applies the theme that was last chosen.
    static QMenu* view(Canvas& canvas, Viewpoint& viewpoint, const QList<QAction*>& spaceActions,
                       QWidget* window);
    static QMenu* grid(Workspace& workspace, const QList<QAction*>& tuningActions,
                       const QList<QAction*>& stepActions, QWidget* window);

private:
    /// For the swept parameter at that index, whatever the implementation calls it.
    static void addStep(QMenu& menu, Workspace& workspace, std::size_t index, bool up, Qt::Key key);
    static void addChecks(QMenu& menu, Workspace& workspace, const QList<QAction*>& tuningActions);
    static void addSceneChoices(QMenu& menu, Document& document);
};

} // namespace gridtune::ui
