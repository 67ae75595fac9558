#pragma once

#include "ui/canvas/canvas.hpp"
#include "ui/tools/tool.hpp"

#include <QActionGroup>

class QMainWindow;

namespace gridtune::ui {

/// Owns the tools, gives a window their buttons and options, and hands the chosen one to the canvas.
class ToolBox : public QObject {
    Q_OBJECT

public:
    ToolBox(Workspace& workspace, Canvas& canvas, QMainWindow& window);
    ~ToolBox() override;

    QList<QAction*> actions() const { return m_actions.actions(); }
    /// By the name of its icon.
    void choose(const QString& name) { m_actions.findChild<QAction*>(name)->trigger(); }
    QString chosen() const { return m_actions.checkedAction()->objectName(); }

signals:
    void hintChanged(const QString& hint);
    void remarked(const QString& text);

private:
    void suit(const Scene& scene);

    Canvas& m_canvas;
    ToolList m_tools;
    QActionGroup m_actions{nullptr};
};

} // namespace gridtune::ui
