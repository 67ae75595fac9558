#pragma once

#include "ui/simulation/workspace.hpp"
#include "ui/teaching/lesson_files.hpp"

#include <map>

namespace gridtune::ui {

/// The lessons that there are, the one that is open, and how far the student has got.
///
/// A lesson borrows the document. The user's own scene is kept, with its undo steps, and comes back when the
/// lesson is left. A lesson that is left is kept in the same way, until the window closes.
class Course : public QObject {
    Q_OBJECT

public:
    Course(Workspace& workspace, QObject* parent);

    const std::vector<LessonFile>& files() const { return m_files; }
    /// Reads them again, since a teacher may have changed them.
    void refreshFiles();
    /// Whether all its tasks have been met, on any day.
    static bool isCompleted(const LessonFile& file);

    /// It must have been read.
    void open(const LessonFile& file);
    void leave();
    /// With its first scene and no task met.
    void restart();
    /// Null unless one is open.
    const LessonFile* file() const { return m_open ? &m_open->file : nullptr; }
    const Lesson* lesson() const { return m_open ? m_open->file.lesson->get() : nullptr; }
    /// The one after the open lesson in the list, if that works.
    const LessonFile* following() const;
    /// The user's own scene, whether it is shown or kept. Null if it has no changes to save.
    SceneSnapshot unsavedOwnScene() const;
    /// The scenes of the lessons, open or left, that have changes to save, each after its title. Settings do
    /// not count.
    std::vector<std::pair<QString, SceneSnapshot>> unsavedLessons() const;

    // These need an open lesson.
    std::size_t step() const { return m_open->step; }
    /// Sets the editor up for it, even if it is the present one.
    void goTo(std::size_t step);
    /// A task stays met, whatever is done afterward.
    bool isMet() const { return m_open->praise.contains(step()); }
    const QString& text() const { return m_text; }
    /// What to do, or once that is met, what it showed. Empty if the step has no task.
    const QString& taskText() const { return isMet() ? m_open->praise.at(step()) : m_taskText; }

signals:
    void changed();
    /// Before `changed`, when a lesson has been opened or left.
    void lessonChanged();
    /// Just before a lesson takes the place of the user's own work.
    void settingAside();
    /// Once that work is back.
    void cameBack();
    void filesChanged();
    /// The window should choose the step's tool and tab.
    void staged(const Staging& staging);

private:
    struct Progress {
        LessonFile file;
        Document::Kept scene{}; ///< While it is not open.
        std::size_t step = 0;
        std::map<std::size_t, QString> praise{}; ///< By the step whose task is met.
    };

    /// What a lesson's steps may change, apart from the document.
    struct OwnWork {
        Document::Kept scene;
        int frame = 0;
        bool showsVolumes = false;
        bool showsSphereFits = false;
        bool isPlaying = false;
        Layer activeLayer = 0;
        std::uint32_t hiddenLayers = 0;
    };

    OwnWork ownView() const;
    void restoreOwnView();
    void stageScene(const Staging& staging);
    /// Ends the staging.
    void stageView();
    void observe();
    void showTexts(const Situation* situation);

    Workspace& m_workspace;
    std::vector<LessonFile> m_files;
    /// By the file's text, so that an edited lesson starts afresh.
    std::map<std::string, Progress> m_progress;
    Progress* m_open = nullptr;
    OwnWork m_ownWork;
    bool m_isStaging = false; ///< No task is validated while a step is half set up.
    QString m_text;
    QString m_taskText;
};

} // namespace gridtune::ui
