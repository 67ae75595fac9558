#pragma once

#include "ui/shell/field_keys.hpp"
#include "ui/shell/file_menu.hpp"
#include "ui/shell/tool_box.hpp"
#include "ui/simulation/outside_watch.hpp"

#include <QMainWindow>

namespace gridtune::ui {

/// Arranges the canvas, the panels and the menus around a workspace, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);
    ~MainWindow() override;

    FileMenu& files() const { return *m_files; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void buildMenus(const QList<QAction*>& playback, const QList<QAction*>& spaceActions);
    void buildStatusBar();
    void showTitle();
    void showFrameProblems();
    void showStatus();
    /// Pasted or dropped.
    void takeText(const QString& text);

    Workspace& m_workspace;
    Canvas* m_canvas;
    NoticeBar* m_notices;
    NoticeBar* m_frameProblem;
    FileMenu* m_files;
    QLabel* m_status;
    ToolBox m_tools;
    FieldKeys m_fieldKeys{*this};
    OutsideWatch m_outside;
    Warnings m_frameWarnings; ///< Those already said for this scene.
};

} // namespace gridtune::ui
