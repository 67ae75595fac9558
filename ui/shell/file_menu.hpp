#pragma once

#include "ui/shell/examples.hpp"
#include "ui/shell/game_files.hpp"
#include "ui/shell/opener.hpp"
#include "ui/teaching/course.hpp"

#include <QMenu>

namespace gridtune::ui {

/// New, Open, Import and Save. Whatever fails leaves the document and the old file as they were.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(Workspace& workspace, Course& course, NoticeBar& notices, QWidget* window);

    QAction* exportAction() const { return m_gameFiles.exportAction(); }
    /// The open file or example, or a lesson, which has no file to be saved in.
    DocumentFile file() const;
    /// After the actions that export the config.
    void addExports(const QList<QAction*>& actions) { insertActions(m_endOfExports, actions); }

    /// Takes over an example without asking.
    void adopt(const Example& example);
    /// Asks about unsaved changes, and reads in the background.
    void open(const OpenRequest& request);
    /// The same for a file that has been tried already.
    void resume(const OpenRequest& request, const LoadAttempt& attempt);
    /// Rows of one frame that fit the world become objects, and others a new scene. False if there are none.
    bool openRows(const QString& text);
    /// It asks nothing, since the user's own scene is kept.
    void openLesson(const QString& path);
    /// Whether the user's own scene may be dropped: it is saved, or they say so.
    bool confirmDiscard();
    /// The same, after asking about changes to the scenes of lessons.
    bool confirmQuit();

signals:
    void nameChanged();
    /// Says what has been written, and where.
    void wrote(const QString& message);
    void objectsArrived(const Scene& objects);

private:
    void addExamples();
    void addRecordingActions();
    void adopt(const OpenRequest& request, const LoadAttempt& attempt);
    bool isForThisScene(const Scene& rows) const;
    void changeImportOptions();
    void listRecent(QMenu& menu);
    void replaceScene(Scene scene, const QString& name, const QString& savePath);
    void setFile(const QString& name, const QString& savePath);
    bool save(QString path);

    Workspace& m_workspace;
    Course& m_course;
    NoticeBar& m_notices;
    Dialogs m_dialogs;
    QAction* m_importOptions = nullptr;
    QAction* m_endOfExports = nullptr;
    DocumentFile m_file; ///< Of the user's own scene, even during a lesson.
    GameFiles m_gameFiles;
    /// What the user has agreed to drop for the file that is being opened.
    std::weak_ptr<const Scene> m_released;
    Opener m_opener;
};

} // namespace gridtune::ui
