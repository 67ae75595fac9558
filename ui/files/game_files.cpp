#include "ui/files/game_files.hpp"

#include "core/formats/load.hpp"
#include "core/formats/output_file.hpp"
#include "ui/files/code_offers.hpp"
#include "ui/panels/field_keys.hpp"
#include "ui/theme/widgets.hpp"

#include <QAction>
#include <QDir>

namespace gridtune::ui {

GameFiles::GameFiles(Document& document, std::function<DocumentFile()> file, NoticeBar& notices,
                     QWidget* window)
    : m_document(document),
      m_file(std::move(file)),
      m_notices(notices),
      m_window(window),
      m_dialogs(window),
      m_load(new QAction(tr("&Load Config..."), window)),
      m_export(new QAction(tr("&Export Config..."), window)),
      m_exportAgain(new QAction(tr("Export A&gain"), window)),
      m_recorder(new QAction(tr("Record from Your Ga&me..."), window))
{
    m_export->setShortcut(Qt::CTRL | Qt::Key_E);
    m_export->setToolTip(withShortcut(
        tr("Write the world, the setting and the layers in your game's language"), m_export->shortcut()));
    m_exportAgain->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    m_exportAgain->setEnabled(false);
    connect(m_load, &QAction::triggered, this, &GameFiles::loadConfig);
    connect(m_export, &QAction::triggered, this, &GameFiles::chooseExport);
    connect(m_exportAgain, &QAction::triggered, this, [this] { exportTo(*m_exportFormat, m_exportPath); });
    connect(m_recorder, &QAction::triggered, this, &GameFiles::offerRecorder);
    connect(&document, &Document::replaced, this, [this] { m_exportAgain->setEnabled(false); });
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

void GameFiles::chooseExport()
{
    commitTyping(*m_window);
    CodeDialog dialog(CodeOffers::configsOf(m_document.scene()), m_window);
    if (dialog.exec() == QDialog::Accepted)
        exportTo(exportFormats()[dialog.chosen()], {});
}

/// Asks where, if there is no `path`.
void GameFiles::exportTo(const ExportFormat& format, QString path)
{
    commitTyping(*m_window);
    const QString heading = tr("The config was not exported.");
    const auto text = exportConfig(m_document.scene(), format);
    if (!text) {
        m_dialogs.report(heading, messageOf(text.error()));
        return;
    }
    const QString extension = toText(format.extension);
    if (path.isEmpty())
        path = m_dialogs.fileToWrite(tr("Export Config"), m_file().suggestion(extension),
                                     tr("%1 (*.%2);;All files (*)").arg(toText(format.title), extension));
    if (path.isEmpty())
        return;
    const auto written =
        checkNotAnInput(toPath(path), {toPath(m_file().savePath), m_document.scene().recordingPath()})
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

void GameFiles::offerRecorder()
{
    const CodeDialog::Contents recorders = CodeOffers::recorders();
    CodeDialog dialog(recorders, m_window);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const CodeDialog::Choice& recorder = recorders.choices[dialog.chosen()];
    const QString path =
        m_dialogs.write({tr("Save the Recorder"), QDir(recentFolder()).filePath(recorder.key),
                         tr("All files (*)"), tr("The recorder was not saved.")},
                        recorder.code.toStdString());
    if (!path.isEmpty())
        emit wrote(tr("Saved the recorder as %1").arg(QDir::toNativeSeparators(path)));
}

} // namespace gridtune::ui
