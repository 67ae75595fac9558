#include "ui/shell/file_menu.hpp"

#include "core/formats/load.hpp"
#include "core/formats/output_file.hpp"
#include "core/formats/scene_writer.hpp"
#include "ui/shell/export_dialog.hpp"
#include "ui/shell/recent_files.hpp"
#include "ui/theme/widgets.hpp"

#include <QDir>
#include <QLabel>
#include <QProgressDialog>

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

} // namespace

FileMenu::FileMenu(Workspace& workspace, NoticeBar& notices, QWidget* window)
    : QMenu(tr("&File"), window),
      m_workspace(workspace),
      m_notices(notices),
      m_dialogs(window),
      m_name(tr("Untitled"))
{
    const auto startNew = [this](int dimensions) {
        if (confirmDiscard())
            replaceScene(newScene(dimensions), tr("Untitled"), {});
    };
    addAction(tr("&New"), QKeySequence::New, this, [startNew] { startNew(2); });
    addAction(tr("New &3D Scene"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, this, [startNew] { startNew(3); });
    addAction(tr("&Open..."), QKeySequence::Open, this,
              [this] { open(m_dialogs.fileToOpen(recentFolder())); });
    QMenu* recent = addMenu(tr("Open &Recent"));
    connect(this, &QMenu::aboutToShow, this, [this, recent] { listRecent(*recent); });
    addExamples();
    addSeparator();
    addAction(tr("&Save"), QKeySequence::Save, this, [this] { save(m_savePath); });
    addAction(tr("Save &As..."), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [this] { save({}); });
    addSeparator();
    addConfigActions();
    addSeparator();
    addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, window, &QWidget::close);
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
        menu.addAction(QDir::toNativeSeparators(file.path).replace('&', "&&"), this,
                       [this, file] { open(file.path, file.import); });
    menu.setEnabled(!menu.isEmpty());
}

void FileMenu::adopt(LoadedScene loaded, const QString& path)
{
    rememberFile(
        {path, loaded.kind == FileKind::Recording ? loaded.scene.recording->options : ImportOptions{}});
    // Saving must not write a scene over a recording or a config.
    replaceScene(std::move(loaded.scene), QFileInfo(path).fileName(),
                 loaded.kind == FileKind::Scene ? path : QString());
    m_notices.say(summaryOf(loaded.warnings));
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

void FileMenu::open(const QString& path, const ImportOptions& import)
{
    if (path.isEmpty() || !confirmDiscard())
        return;
    auto* progress = new QProgressDialog({}, tr("Cancel"), 0, 0, parentWidget());
    progress->setLabel(plainLabel(tr("Reading %1...").arg(QFileInfo(path).fileName())));
    progress->setWindowModality(Qt::WindowModal);
    progress->setMinimumDuration(300);
    progress->setValue(0);
    connect(progress, &QProgressDialog::canceled, this, [this] { m_loading.cancel(); });
    connect(progress, &QProgressDialog::canceled, progress, &QObject::deleteLater);
    delete std::exchange(m_progress, progress);

    m_loading.replace(
        [this, path, import, confirmed = m_workspace.document.snapshot()](const Job::Link& link) {
            link.post([this, path, confirmed,
                       loaded = loadScene(toPath(path), {.import = import}, link.stopToken())] {
                delete m_progress;
                if (!loaded)
                    m_dialogs.report(tr("The file could not be opened."), messageOf(loaded.error()));
                // The window takes edits until the progress dialog shows.
                else if (m_workspace.document.snapshot() == confirmed || confirmDiscard())
                    adopt(*loaded, path);
            });
        });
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
    ExportDialog dialog(m_workspace.document.snapshot(), parentWidget());
    if (dialog.exec() == QDialog::Accepted)
        exportTo(dialog.format(), {});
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
    emit exported(QDir::toNativeSeparators(path));
}

} // namespace gridtune::ui
