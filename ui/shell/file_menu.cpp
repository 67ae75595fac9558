#include "ui/shell/file_menu.hpp"

#include "core/formats/output_file.hpp"
#include "core/formats/recording/recorded_scene.hpp"
#include "core/formats/scene_writer.hpp"
#include "ui/shell/code_offers.hpp"
#include "ui/shell/recent_files.hpp"
#include "ui/theme/widgets.hpp"

#include <QDir>

namespace gridtune::ui {
namespace {

QString summaryOf(const Warnings& warnings)
{
    constexpr std::size_t mostShown = 4;
    QStringList lines;
    for (const std::string& warning : std::span(warnings).first(std::min(warnings.size(), mostShown)))
        lines.append(QString::fromStdString(warning));
    if (warnings.size() > mostShown)
        lines.append(FileMenu::tr("and %1 more").arg(warnings.size() - mostShown));
    return lines.join('\n');
}

Warnings sentencesOf(const ImportReport& report)
{
    Warnings sentences;
    for (const Error& note : report.allNotes())
        sentences.push_back(sentenceOf(note).toStdString());
    return sentences;
}

} // namespace

FileMenu::FileMenu(Workspace& workspace, NoticeBar& notices, QWidget* window)
    : QMenu(tr("&File"), window),
      m_workspace(workspace),
      m_notices(notices),
      m_dialogs(window),
      m_name(tr("Untitled")),
      m_opener(window)
{
    connect(&m_opener, &Opener::opened, this,
            qOverload<const OpenRequest&, const LoadAttempt&>(&FileMenu::adopt));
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
    addAction(tr("&Save"), QKeySequence::Save, this, [this] { save(m_savePath); });
    addAction(tr("Save &As..."), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [this] { save({}); });
    addSeparator();
    addConfigActions();
    addSeparator();
    addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, window, &QWidget::close);
}

void FileMenu::addRecordingActions()
{
    addAction(tr("Record from Your Ga&me..."), this, &FileMenu::offerRecorder);
    addAction(tr("&Import Recording..."), Qt::CTRL | Qt::Key_I, this, [this] {
        open({.path = m_dialogs.recordingToOpen(tr("Import Recording"), recentFolder()), .ask = Ask::Always});
    });
    m_importOptions = addAction(tr("Import O&ptions..."), this, &FileMenu::changeImportOptions);
    m_importOptions->setEnabled(false);
    connect(&m_workspace.document, &Document::replaced, this,
            [this] { m_importOptions->setEnabled(m_workspace.document.scene().recording.has_value()); });
}

void FileMenu::addConfigActions()
{
    addAction(tr("&Load Config..."), this, &FileMenu::loadConfig);
    m_export = addAction(tr("&Export Config..."), Qt::CTRL | Qt::Key_E, this, &FileMenu::chooseExport);
    m_export->setToolTip(withShortcut(
        tr("Write the world, the setting and the layers in your game's language"), m_export->shortcut()));
    m_exportAgain = addAction(tr("Export A&gain"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, this,
                              [this] { exportTo(*m_exportFormat, m_exportPath); });
    m_exportAgain->setEnabled(false);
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
    m_workspace.document.reset(std::move(scene));
    m_workspace.transport.setPlaying(true);
    m_notices.say({});
    m_exportAgain->setEnabled(false);
    setFile(name, savePath);
}

void FileMenu::setFile(const QString& name, const QString& savePath)
{
    m_name = name;
    m_savePath = savePath;
    emit nameChanged();
}

void FileMenu::open(const OpenRequest& request)
{
    if (request.path.isEmpty() || !confirmDiscard())
        return;
    m_released = m_workspace.document.snapshot();
    m_opener.open(request);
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
    commitTyping();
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
    else if (m_savePath.isEmpty() && !link->rows)
        rememberFile({toText(link->path.string()), link->options});
}

void FileMenu::offerRecorder()
{
    const CodeDialog::Contents recorders = CodeOffers::recorders();
    CodeDialog dialog(recorders, parentWidget());
    if (dialog.exec() != QDialog::Accepted)
        return;
    const CodeDialog::Choice& recorder = recorders.choices[dialog.chosen()];
    for (bool again = true; again;) {
        const QString path = m_dialogs.fileToWrite(
            tr("Save the Recorder"), QDir(recentFolder()).filePath(recorder.key), tr("All files (*)"));
        if (path.isEmpty())
            return;
        const auto written = writeText(toPath(path), recorder.code.toStdString());
        if (written)
            emit wrote(tr("Saved the recorder as %1").arg(QDir::toNativeSeparators(path)));
        again = !written &&
                m_dialogs.reportFailedWrite(tr("The recorder was not saved."), messageOf(written.error()));
    }
}

/// A field hands over what was typed when it loses the focus, which a shortcut alone does not cause.
void FileMenu::commitTyping()
{
    if (QWidget* focused = parentWidget()->focusWidget()) {
        focused->clearFocus();
        parentWidget()->setFocus();
    }
}

bool FileMenu::confirmDiscard()
{
    commitTyping();
    if (!m_workspace.document.isModified())
        return true;
    const QMessageBox::StandardButton answer = m_dialogs.askToSave(m_name);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(m_savePath));
}

QString FileMenu::suggestion(const QString& extension) const
{
    const QString folder = m_savePath.isEmpty() ? recentFolder() : QFileInfo(m_savePath).absolutePath();
    return QDir(folder).filePath(QFileInfo(m_name).completeBaseName() + '.' + extension);
}

bool FileMenu::save(QString path)
{
    commitTyping();
    if (path.isEmpty())
        path = m_dialogs.fileToWrite(tr("Save"), suggestion("gridtune"), tr("Scenes (*.gridtune)"));
    if (path.isEmpty())
        return false;
    if (const auto saved = saveScene(m_workspace.document.scene(), toPath(path)); !saved)
        return m_dialogs.reportFailedWrite(tr("The scene was not saved."), messageOf(saved.error())) &&
               save({});
    m_workspace.document.markSaved();
    rememberFile({path});
    setFile(QFileInfo(path).fileName(), path);
    return true;
}

void FileMenu::loadConfig()
{
    commitTyping();
    const QString path = m_dialogs.configToLoad(recentFolder());
    if (path.isEmpty())
        return;
    Document& document = m_workspace.document;
    LoadedScene loaded{document.scene()};
    const auto applied = applyConfig(loaded, toPath(path)).and_then([&] {
        return document.apply(tr("Load Config"), {std::move(loaded.scene), document.selection()});
    });
    if (applied)
        m_notices.say(summaryOf(loaded.warnings));
    else
        m_dialogs.report(tr("The config could not be loaded."), messageOf(applied.error()));
}

void FileMenu::chooseExport()
{
    commitTyping();
    CodeDialog dialog(CodeOffers::configsOf(m_workspace.document.scene()), parentWidget());
    if (dialog.exec() == QDialog::Accepted)
        exportTo(exportFormats()[dialog.chosen()], {});
}

/// Asks where, if there is no `path`.
void FileMenu::exportTo(const ExportFormat& format, QString path)
{
    commitTyping();
    const QString heading = tr("The config was not exported.");
    const auto text = exportConfig(m_workspace.document.scene(), format);
    if (!text) {
        m_dialogs.report(heading, messageOf(text.error()));
        return;
    }
    const QString extension = toText(format.extension);
    if (path.isEmpty())
        path = m_dialogs.fileToWrite(tr("Export Config"), suggestion(extension),
                                     tr("%1 (*.%2);;All files (*)").arg(toText(format.title), extension));
    if (path.isEmpty())
        return;
    const auto written =
        checkNotAnInput(toPath(path), {toPath(m_savePath), m_workspace.document.scene().recordingPath()})
            .and_then([&] { return writeText(toPath(path), *text); });
    if (!written) {
        if (m_dialogs.reportFailedWrite(heading, messageOf(written.error())))
            exportTo(format, {});
        return;
    }
    m_exportFormat = &format;
    m_exportPath = path;
    m_exportAgain->setEnabled(true);
    emit wrote(tr("Exported the config to %1").arg(QDir::toNativeSeparators(path)));
}

} // namespace gridtune::ui
