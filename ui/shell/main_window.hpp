#pragma once

#include "ui/files/scene_files.hpp"
#include "ui/panels/inspector/field_keys.hpp"
#include "ui/shell/tool_box.hpp"
#include "ui/simulation/outside_watch.hpp"
#include "ui/teaching/editor_names.hpp"

#include <QMainWindow>

class QSplitter;

namespace gridtune::ui {

class FileMenu;
class SidePanel;
class StatusBar;
class Timeline;

/// Arranges the canvas, the panels and the menus around a workspace, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);
    ~MainWindow() override;

    SceneFiles& files() const { return *m_files; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// The widgets whose actions the menus list.
    struct Parts;

    /// The timeline, with the frame's figures beside it.
    QWidget* buildFoot(Timeline* timeline);
    Parts buildPanels(FileMenu& fileMenu);
    void buildMenus(FileMenu& fileMenu, const Parts& parts);
    void connectTeaching();
    void present();
    void showTab(Tab tab);
    void connectStatusBar();
    void showTitle();
    void showFrameProblems();
    /// Pasted or dropped.
    void takeText(const QString& text);

    Workspace& m_workspace;
    Course* m_course;
    Canvas* m_canvas;
    NoticeBar* m_notices;
    NoticeBar* m_frameProblem;
    NoticeBar* m_diskNotices;
    SceneFiles* m_files;
    StatusBar* m_status;
    QSplitter* m_splitter = nullptr;
    SidePanel* m_side = nullptr;
    bool m_isPresenting = false;
    ToolBox m_tools;
    FieldKeys m_fieldKeys{*this};
    OutsideWatch m_outside;
    Warnings m_frameWarnings; ///< Those already said for this scene.
};

} // namespace gridtune::ui
