#pragma once

#include "ui/files/game_files.hpp"
#include "ui/files/scene_files.hpp"
#include "ui/panels/tune/tuning_actions.hpp"

#include <QMenu>

namespace gridtune::ui {

class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(Workspace& workspace, SceneFiles& files, NoticeBar& notices, QWidget* window);

    TuningActions tuningActions() { return m_gameFiles.tuningActions(); }
    /// After the actions that export to a game.
    void addExports(const QList<QAction*>& actions) { insertActions(m_endOfExports, actions); }

signals:
    /// Says what has been written, and where.
    void wrote(const QString& message);

private:
    void addOpening();
    void addRecordings();
    void listRecent(QMenu& menu);

    SceneFiles& m_files;
    Dialogs m_dialogs;
    GameFiles m_gameFiles;
    QAction* m_endOfExports = nullptr;
};

} // namespace gridtune::ui
