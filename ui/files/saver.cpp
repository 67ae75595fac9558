#include "ui/files/saver.hpp"

#include "core/formats/scene_writer.hpp"
#include "ui/panels/inspector/field_keys.hpp"

namespace gridtune::ui {

Saver::Saver(Document& document, Course& course, QWidget* window)
    : m_document(document), m_course(course), m_window(window), m_dialogs(window), m_file{tr("Untitled")}
{
    connect(&course, &Course::lessonChanged, this, &Saver::fileChanged);
    connect(&document, &Document::historyChanged, &m_recovery, &Recovery::updateSoon);
}

DocumentFile Saver::file() const
{
    return m_course.lesson() ? DocumentFile{QFileInfo(m_course.file()->path).fileName()} : m_file;
}

void Saver::setFile(DocumentFile file)
{
    m_file = std::move(file);
    m_recovery.update();
    emit fileChanged();
}

bool Saver::save()
{
    commitTyping(*m_window);
    const DocumentFile own = file();
    if (own.savePath.isEmpty())
        return saveAs();
    if (const auto now = FileStamp::of(own.source.path); now.exists() && now != own.source) {
        const auto answer = m_dialogs.choose(
            tr("Another program has changed this file. Saving would replace those changes with yours."),
            QDir::toNativeSeparators(own.savePath), {tr("Save As..."), tr("Replace")});
        if (answer != 1)
            return answer && saveAs();
    }
    return saveTo(own.savePath);
}

bool Saver::saveAs()
{
    commitTyping(*m_window);
    const QString path =
        m_dialogs.fileToWrite(tr("Save"), file().suggestion("gridtune"), tr("Scenes (*.gridtune)"));
    return !path.isEmpty() && saveTo(path);
}

bool Saver::saveTo(const QString& path)
{
    // Settled before it is written, since a drag that is refused goes back to its start.
    m_document.finishGesture();
    if (const auto saved = saveScene(m_document.scene(), toPath(path)); !saved)
        return m_dialogs.reportFailedWrite(tr("The scene was not saved."), messageOf(saved.error())) &&
               saveAs();
    m_document.markSaved();
    rememberFile({path});
    const QString place = QDir::toNativeSeparators(path);
    if (m_course.lesson()) {
        emit wrote(tr("Saved the lesson's scene as %1").arg(place));
    } else {
        setFile({QFileInfo(path).fileName(), path, FileStamp::of(toPath(path))});
        emit wrote(tr("Saved %1").arg(place));
    }
    return true;
}

bool Saver::confirmDiscard()
{
    commitTyping(*m_window);
    m_document.finishGesture();
    if (!m_course.unsavedOwnScene())
        return true;
    // The user should see the scene that the question is about.
    const std::optional<LessonFile> lesson = m_course.file() ? std::optional(*m_course.file()) : std::nullopt;
    m_course.leave();
    const bool isFromOtherFile =
        m_file.savePath.isEmpty() && (m_file.source.exists() || !m_document.scene().recordingPath().empty());
    const QString question = isFromOtherFile ? tr("Save your changes as a scene? %1 itself stays as it is.")
                                             : tr("Save the changes to %1?");
    const QMessageBox::StandardButton answer = m_dialogs.askToSave(question.arg(m_file.name));
    if (answer == QMessageBox::Discard || (answer == QMessageBox::Save && save()))
        return true;
    if (lesson)
        m_course.open(*lesson);
    return false;
}

bool Saver::confirmQuit()
{
    commitTyping(*m_window);
    QStringList lessons;
    for (const auto& [title, scene] : m_course.unsavedLessons())
        lessons.append(title);
    const QString warning = tr("Your changes to the scenes of these lessons will be lost. To keep one, open "
                               "it and choose File > Save.");
    if ((!lessons.isEmpty() && !m_dialogs.offer(warning, lessons.join('\n'), tr("Quit"))) ||
        !confirmDiscard())
        return false;
    m_recovery.discardAll();
    return true;
}

std::vector<UnsavedScene> Saver::unsavedScenes() const
{
    std::vector<UnsavedScene> unsaved;
    if (SceneSnapshot own = m_course.unsavedOwnScene())
        unsaved.push_back({m_file, std::move(own)});
    for (const auto& [title, scene] : m_course.unsavedLessons())
        unsaved.push_back({{title}, scene});
    return unsaved;
}

} // namespace gridtune::ui
