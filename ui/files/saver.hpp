#pragma once

#include "ui/files/dialogs.hpp"
#include "ui/files/recovery.hpp"
#include "ui/teaching/course.hpp"

namespace gridtune::ui {

/// Knows where the document belongs, saves it there, and guards it until then. A save that fails leaves
/// the document and the old file as they were.
class Saver : public QObject {
    Q_OBJECT

public:
    Saver(Document& document, Course& course, QWidget* window);

    /// Of the user's own scene, or of a lesson, which has no file to be saved in.
    DocumentFile file() const;
    /// Of the user's own scene.
    void setFile(DocumentFile file);
    Recovery& recovery() { return m_recovery; }

    // Each is false if the user gives up.
    bool save();
    bool saveAs();
    /// Whether the user's own scene may be dropped: it is saved, or they say so.
    bool confirmDiscard();
    /// The same, after asking about changes to the scenes of lessons.
    bool confirmQuit();

signals:
    void fileChanged();
    /// Says what has been written, and where.
    void wrote(const QString& message);

private:
    bool saveTo(const QString& path);
    std::vector<UnsavedScene> unsavedScenes() const;

    Document& m_document;
    Course& m_course;
    QWidget* m_window;
    Dialogs m_dialogs;
    DocumentFile m_file; ///< Of the user's own scene, even during a lesson.
    Recovery m_recovery{[this] { return unsavedScenes(); }};
};

} // namespace gridtune::ui
