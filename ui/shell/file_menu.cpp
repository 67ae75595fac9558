#include "ui/shell/file_menu.hpp"

#include "core/formats/file_kind.hpp"
#include "core/formats/recording/recorded_scene.hpp"
#include "core/formats/scene_writer.hpp"
#include "ui/shell/field_keys.hpp"
#include "ui/shell/recent_files.hpp"
#include "ui/theme/widgets.hpp"

#include <QDir>

namespace gridtune::ui {
namespace {

Warnings sentencesOf(const ImportReport& report)
{
    Warnings sentences;
    for (const Error& note : report.allNotes())
        sentences.push_back(sentenceOf(note).toStdString());
    return sentences;
}

} // namespace

FileMenu::FileMenu(Workspace& workspace, Course& course, NoticeBar& notices, QWidget* window)
    : QMenu(tr("&File"), window),
      m_workspace(workspace),
      m_course(course),
      m_notices(notices),
      m_dialogs(window),
      m_file{tr("Untitled")},
      m_gameFiles(
          workspace.document, [this] { return file(); }, notices, window),
      m_opener(window)
{
    connect(&m_gameFiles, &GameFiles::wrote, this, &FileMenu::wrote);
    connect(&m_opener, &Opener::opened, this,
            qOverload<const OpenRequest&, const LoadAttempt&>(&FileMenu::adopt));
    connect(&course, &Course::lessonChanged, this, [this] {
        m_notices.say({});
        emit nameChanged();
    });
    const auto startNew = [this](int dimensions) {
        if (confirmDiscard())
            replaceScene(newScene(dimensions), tr("Untitled"), {});
    };
    addAction(tr("&New"), QKeySequence::New, this, [startNew] { startNew(2); });
    addAction(tr("New &3D Scene"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, this, [startNew] { startNew(3); });
    addAction(tr("&Open..."), QKeySequence::Open, this,
              [this] { open({m_dialogs.fileToOpen(recentFolder())}); });
    QMenu* recent = addMenu(tr("Open &Recent"));
    connect(this, &QMenu::aboutToShow, this, [this, recent] { listRecent(*recent); });
    addExamples();
    addSeparator();
    addRecordingActions();
    addSeparator();
    addAction(tr("&Save"), QKeySequence::Save, this, [this] { save(file().savePath); });
    addAction(tr("Save &As..."), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [this] { save({}); });
    addSeparator();
    addActions(m_gameFiles.configActions());
    m_endOfExports = addSeparator();
    addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, window, &QWidget::close);
}

DocumentFile FileMenu::file() const
{
    return m_course.lesson() ? DocumentFile{QFileInfo(m_course.file()->path).fileName()} : m_file;
}

void FileMenu::addRecordingActions()
{
    addAction(m_gameFiles.recorderAction());
    addAction(tr("&Import Recording..."), Qt::CTRL | Qt::Key_I, this, [this] {
        open({.path = m_dialogs.recordingToOpen(tr("Import Recording"), recentFolder()), .ask = Ask::Always});
    });
    m_importOptions = addAction(tr("Import O&ptions..."), this, &FileMenu::changeImportOptions);
    m_importOptions->setEnabled(false);
    connect(&m_workspace.document, &Document::replaced, this,
            [this] { m_importOptions->setEnabled(m_workspace.document.scene().recording.has_value()); });
}

void FileMenu::addExamples()
{
    QMenu* menu = addMenu(tr("E&xamples"));
    for (const Example& example : examples()) {
        menu->addAction(example.title, this, [this, example] {
            if (confirmDiscard())
                adopt(example);
        });
    }
}

void FileMenu::listRecent(QMenu& menu)
{
    menu.clear();
    for (const RecentFile& file : recentFiles())
        menu.addAction(QDir::toNativeSeparators(file.path).replace('&', "&&"), this, [this, file] {
            open({file.path, {.import = file.import}, file.hasChanged() ? Ask::IfUnclear : Ask::IfItFails});
        });
    menu.setEnabled(!menu.isEmpty());
}

void FileMenu::adopt(const OpenRequest& request, const LoadAttempt& attempt)
{
    const auto& [scene, kind, warnings] = *attempt.loaded;
    const QString& path = request.path;
    if (kind == FileKind::Lesson) {
        openLesson(path);
        return;
    }
    if (path.isEmpty() && isForThisScene(scene)) {
        m_notices.say(summaryOf(sentencesOf(attempt.report)));
        emit objectsArrived(withObjectsOf(*scene.recording));
        return;
    }
    // The window takes edits until the progress dialog shows.
    if (m_released.lock() != m_workspace.document.snapshot() && !confirmDiscard())
        return;

    if (!path.isEmpty())
        rememberFile({path, kind == FileKind::Recording ? scene.recording->options : ImportOptions{}});
    // Saving must not write a scene over a recording, a pattern or a config.
    replaceScene(scene, path.isEmpty() ? tr("Pasted rows") : QFileInfo(path).fileName(),
                 kind == FileKind::Scene ? path : QString());
    if (path.isEmpty() || (kind == FileKind::Scene && request.overrides.recording))
        m_workspace.document.markUnsaved();

    Warnings notes = warnings;
    std::ranges::move(sentencesOf(attempt.report), std::back_inserter(notes));
    m_notices.say(summaryOf(notes), NoticeBar::Tone::Warning,
                  notes.size() > warnings.size() ? m_importOptions : nullptr);
}

bool FileMenu::isForThisScene(const Scene& rows) const
{
    const Scene& scene = m_workspace.document.scene();
    return rows.frameCount() == 1 && rows.dimensions() == scene.dimensions() &&
           countOutside(*rows.recording->source, 1, scene.world).outside == 0;
}

void FileMenu::adopt(const Example& example)
{
    auto loaded = example.load();
    if (!loaded) {
        m_dialogs.report(tr("The example could not be opened."), messageOf(loaded.error()));
        return;
    }
    replaceScene(std::move(loaded->scene), example.title, {});
    m_notices.say(example.hint, NoticeBar::Tone::Hint);
}

void FileMenu::replaceScene(Scene scene, const QString& name, const QString& savePath)
{
    m_course.leave();
    m_workspace.document.reset(std::move(scene));
    m_workspace.transport.setPlaying(true);
    m_notices.say({});
    setFile(name, savePath);
}

void FileMenu::setFile(const QString& name, const QString& savePath)
{
    m_file.name = name;
    m_file.savePath = savePath;
    emit nameChanged();
}

void FileMenu::open(const OpenRequest& request)
{
    if (extensionOf(toPath(request.path)) == ".lesson") {
        openLesson(request.path);
        return;
    }
    if (request.path.isEmpty() || !confirmDiscard())
        return;
    m_released = m_workspace.document.snapshot();
    m_opener.open(request);
}

void FileMenu::openLesson(const QString& path)
{
    commitTyping(*parentWidget());
    const LessonFile file = readLessonFile(path);
    if (!file.lesson) {
        m_dialogs.report(tr("The lesson could not be opened."), messageOf(file.lesson.error()));
        return;
    }
    if (!file.isBuiltIn())
        rememberFile({path});
    m_course.open(file);
    m_notices.say(summaryOf((*file.lesson)->warnings));
}

void FileMenu::resume(const OpenRequest& request, const LoadAttempt& attempt)
{
    m_opener.resolve(request, attempt);
}

bool FileMenu::openRows(const QString& text)
{
    m_released.reset();
    return m_opener.openRows(text);
}

void FileMenu::changeImportOptions()
{
    commitTyping(*parentWidget());
    Document& document = m_workspace.document;
    const SceneSnapshot before = document.snapshot();
    const bool isPainted = !before->objects.empty() || !before->emitters.empty();
    const auto link = m_opener.askHowToRead(*before->recording, isPainted ? Opener::Freedom::KeepDimension
                                                                          : Opener::Freedom::ChangeDimension);
    if (!link || link->options == before->recording->options)
        return;

    m_notices.say({});
    Draft draft{*before};
    Result<> changed = replaceRecording(draft.scene, *link);
    if (changed && draft.scene.dimensions() == before->dimensions()) {
        changed = document.apply(tr("Change Import Options"), std::move(draft));
    } else if (changed) {
        // No edit can change a scene's dimension, so this is another scene.
        if (!confirmDiscard())
            return;
        replaceScene(std::move(draft.scene),
                     link->rows ? tr("Pasted rows") : toText(link->path.filename().string()), {});
        document.markUnsaved();
    }
    if (!changed)
        m_notices.say(messageOf(changed.error()));
    else if (m_file.savePath.isEmpty() && !link->rows)
        rememberFile({toText(link->path.string()), link->options});
}

bool FileMenu::confirmDiscard()
{
    commitTyping(*parentWidget());
    if (!m_course.isOwnSceneModified())
        return true;
    // The user should see the scene that the question is about.
    const std::optional<LessonFile> lesson = m_course.file() ? std::optional(*m_course.file()) : std::nullopt;
    m_course.leave();
    const QMessageBox::StandardButton answer = m_dialogs.askToSave(m_file.name);
    if (answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(m_file.savePath)))
        return true;
    if (lesson)
        m_course.open(*lesson);
    return false;
}

bool FileMenu::confirmQuit()
{
    commitTyping(*parentWidget());
    const QStringList lessons = m_course.unsavedLessons();
    return (lessons.isEmpty() || m_dialogs.offer(tr("Your changes to the scenes of these lessons will be "
                                                    "lost. To keep one, open it and choose File > Save."),
                                                 lessons.join('\n'), tr("Quit"))) &&
           confirmDiscard();
}

bool FileMenu::save(QString path)
{
    commitTyping(*parentWidget());
    if (path.isEmpty())
        path = m_dialogs.fileToWrite(tr("Save"), file().suggestion("gridtune"), tr("Scenes (*.gridtune)"));
    if (path.isEmpty())
        return false;
    if (const auto saved = saveScene(m_workspace.document.scene(), toPath(path)); !saved)
        return m_dialogs.reportFailedWrite(tr("The scene was not saved."), messageOf(saved.error())) &&
               save({});
    m_workspace.document.markSaved();
    rememberFile({path});
    if (m_course.lesson())
        emit wrote(tr("Saved the lesson's scene as %1").arg(QDir::toNativeSeparators(path)));
    else
        setFile(QFileInfo(path).fileName(), path);
    return true;
}

} // namespace gridtune::ui
