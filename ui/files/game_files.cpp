#include "ui/files/game_files.hpp"

#include "core/formats/load.hpp"
#include "core/formats/output_path.hpp"
#include "ui/files/adapter_dialog.hpp"
#include "ui/files/recorder_dialog.hpp"
#include "ui/panels/inspector/field_keys.hpp"
#include "ui/theme/widgets.hpp"

#include <QAction>
#include <QDir>

namespace gridtune::ui {

GameFiles::GameFiles(Workspace& workspace, std::function<DocumentFile()> file, NoticeBar& notices,
                     QWidget* window)
    : m_document(workspace.document),
      m_workspace(workspace),
      m_file(std::move(file)),
      m_notices(notices),
      m_window(window),
      m_dialogs(window),
      m_load(new QAction(tr("&Load Config..."), window)),
      m_export(new QAction(tr("&Export to Your Game..."), window)),
      m_exportAgain(new QAction(tr("Export A&gain"), window)),
      m_recorder(new QAction(tr("Record from Your Ga&me..."), window)),
      m_timeCode(new QAction(tr("&Time My Code..."), window)),
      m_addScenes(new QAction(tr("A&dd Scenes to Tuning..."), window)),
      m_exporter(workspace, m_file, notices, window)
{
    m_export->setShortcut(Qt::CTRL | Qt::Key_E);
    m_export->setToolTip(withShortcut(
        tr("Write a tuned broadphase, or just the setting, in your game's language"), m_export->shortcut()));
    m_exportAgain->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    m_timeCode->setShortcut(Qt::CTRL | Qt::Key_T);
    m_timeCode->setToolTip(withShortcut(
        tr("Time and check your own structure, or a library, in its own runtime"), m_timeCode->shortcut()));
    m_addScenes->setToolTip(tr("Find one setting for this scene and others of your game"));
    connect(m_addScenes, &QAction::triggered, this, &GameFiles::addScenes);
    connect(m_timeCode, &QAction::triggered, this, &GameFiles::timeCode);
    connect(m_load, &QAction::triggered, this, &GameFiles::loadConfig);
    connect(m_export, &QAction::triggered, this, [this] { m_exporter.choose(); });
    connect(m_exportAgain, &QAction::triggered, &m_exporter, &Exporter::repeat);
    connect(m_recorder, &QAction::triggered, this, &GameFiles::offerRecorder);
    connect(&m_exporter, &Exporter::wrote, this, &GameFiles::wrote);
}

TuningActions GameFiles::tuningActions()
{
    return {m_export, m_timeCode, m_addScenes,
            [this](const TargetKind& target) { m_exporter.choose(&target); }};
}

void GameFiles::loadConfig()
{
    commitTyping(*m_window);
    const QString path = m_dialogs.configToLoad(recentFolder());
    if (path.isEmpty())
        return;
    LoadedScene loaded{m_document.scene()};
    const auto applied = applyConfig(loaded, toPath(path)).and_then([&] {
        return m_document.apply(tr("Load Config"), {std::move(loaded.scene), m_document.selection()});
    });
    if (applied)
        m_notices.say(summaryOf(loaded.warnings));
    else
        m_dialogs.report(tr("The config could not be loaded."), messageOf(applied.error()));
}

void GameFiles::timeCode()
{
    commitTyping(*m_window);
    AdapterDialog dialog(m_document.scene(), m_workspace.code.source(),
                         QFileInfo(m_file().suggestion({})).absolutePath(), m_window);
    if (dialog.exec() == QDialog::Accepted)
        m_workspace.code.start(dialog.source());
}

void GameFiles::addScenes()
{
    commitTyping(*m_window);
    const QStringList chosen = m_dialogs.scenesToAdd(QFileInfo(m_file().suggestion({})).absolutePath());
    std::vector<std::filesystem::path> paths;
    for (const QString& name : chosen) {
        if (resolved(toPath(name)) == resolved(m_file().source.path))
            m_notices.say(tr("%1 is the open scene, which is always tuned.").arg(QFileInfo(name).fileName()),
                          NoticeBar::Tone::Hint);
        else
            paths.push_back(toPath(name));
    }
    if (const auto added = m_workspace.otherScenes.add(paths); !added)
        m_dialogs.report(tr("The scenes were not added."), sentenceOf(added.error()));
}

void GameFiles::offerRecorder()
{
    RecorderDialog dialog(m_window);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QString path =
        m_dialogs.write({tr("Save the Recorder"), QDir(recentFolder()).filePath(dialog.fileName()),
                         tr("All files (*)"), tr("The recorder was not saved.")},
                        dialog.code().toStdString());
    if (!path.isEmpty())
        emit wrote(tr("Saved the recorder as %1").arg(QDir::toNativeSeparators(path)));
}

} // namespace gridtune::ui
