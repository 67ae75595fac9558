#pragma once

#include "ui/files/examples.hpp"
#include "ui/files/reloader.hpp"

namespace gridtune::ui {

/// Puts scenes into the document: new, opened, pasted or recovered. Each asks before it drops unsaved
/// changes, and whatever fails leaves the document as it was.
class SceneFiles : public QObject {
    Q_OBJECT

public:
    SceneFiles(Workspace& workspace, Course& course, NoticeBar& notices, NoticeBar& diskNotices,
               QWidget* window);

    DocumentFile file() const { return m_saver.file(); }
    Saver& saver() { return m_saver; }
    const Reloader& reloader() const { return m_reloader; }
    QAction* importOptionsAction() const { return m_importOptions; }
    QAction* addMapAction() const { return m_addMap; }

    void startNew(int dimensions);
    void openExample(const Example& example);
    /// Reads in the background.
    void open(const OpenRequest& request);
    /// For a file that has been tried already.
    void resume(const OpenRequest& request, const LoadAttempt& attempt);
    /// Rows of one frame that fit the world become objects, and others a new scene. False if there are none.
    bool openRows(const QString& text);
    /// It asks nothing, since the user's own scene is kept.
    void openLesson(const QString& path);
    /// Asks about each copy that a crash has left, until the user wants one. True if they do.
    bool offerRecovery();

signals:
    void objectsArrived(const Scene& objects);

private:
    void adopt(const OpenRequest& request, const LoadAttempt& attempt);
    void chooseMapToAdd();
    void takeMap(const LoadedScene& map);
    bool isForThisScene(const Scene& rows) const;
    void changeImportOptions();
    void replaceScene(Scene scene, DocumentFile file);

    Workspace& m_workspace;
    Course& m_course;
    NoticeBar& m_notices;
    QWidget* m_window;
    Dialogs m_dialogs;
    QAction* m_importOptions;
    QAction* m_addMap;
    Saver m_saver;
    Reloader m_reloader;
    /// What the user has agreed to drop for the file that is being opened.
    std::weak_ptr<const Scene> m_released;
    Opener m_opener;
};

} // namespace gridtune::ui
