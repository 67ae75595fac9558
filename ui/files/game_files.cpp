#include "ui/files/game_files.hpp"

#include "core/formats/export/config_file.hpp"
#include "core/formats/load.hpp"
#include "core/formats/output_file.hpp"
#include "core/tuning/misses.hpp"
#include "core/tuning/wording.hpp"
#include "ui/files/adapter_dialog.hpp"
#include "ui/files/code_offers.hpp"
#include "ui/panels/inspector/field_keys.hpp"
#include "ui/theme/widgets.hpp"

#include <QAction>
#include <QDir>
#include <QSettings>

namespace gridtune::ui {
namespace {

constexpr QStringView exportFolderKey = u"exportFolder";

QString warningOf(const Result<Misses>& misses)
{
    if (!misses)
        return GameFiles::tr("The setting could not be checked for missed collisions: %1.")
            .arg(messageOf(misses.error()));
    if (misses->missed == 0)
        return {};
    return GameFiles::tr("With this setting, the implementation misses %1 in this scene.")
        .arg(toText(missesText(*misses)));
}

} // namespace

GameFiles::GameFiles(Workspace& workspace, std::function<DocumentFile()> file, NoticeBar& notices,
                     QWidget* window)
    : m_document(workspace.document),
      m_workspace(workspace),
      m_file(std::move(file)),
      m_notices(notices),
      m_window(window),
      m_dialogs(window),
      m_load(new QAction(tr("&Load Config..."), window)),
      m_export(new QAction(tr("&Export Config..."), window)),
      m_exportAgain(new QAction(tr("Export A&gain"), window)),
      m_recorder(new QAction(tr("Record from Your Ga&me..."), window)),
      m_timeCode(new QAction(tr("&Time My Code..."), window)),
      m_missesJob([this](const Error& error) { m_tellOfMisses(warningOf(fail(error))); })
{
    m_export->setShortcut(Qt::CTRL | Qt::Key_E);
    m_export->setToolTip(withShortcut(
        tr("Write the world, the setting and the layers in your game's language"), m_export->shortcut()));
    m_exportAgain->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    m_timeCode->setShortcut(Qt::CTRL | Qt::Key_T);
    m_timeCode->setToolTip(withShortcut(
        tr("Time and check your own structure, or a library, in its own runtime"), m_timeCode->shortcut()));
    connect(m_timeCode, &QAction::triggered, this, &GameFiles::timeCode);
    connect(m_load, &QAction::triggered, this, &GameFiles::loadConfig);
    connect(m_export, &QAction::triggered, this, &GameFiles::chooseExport);
    connect(m_exportAgain, &QAction::triggered, this, &GameFiles::exportAgain);
    connect(m_recorder, &QAction::triggered, this, &GameFiles::offerRecorder);
    connect(&m_document, &Document::replaced, this, [this] {
        m_exportFormat = nullptr;
        m_missesJob.cancel();
    });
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

std::optional<Setting> GameFiles::recommendedChange() const
{
    const Tuner& tuner = m_workspace.activeTuner();
    if (tuner.state() != Tuner::State::Done)
        return std::nullopt;
    const std::vector<TuningOption>& options = tuner.tuning()->recommendation.options;
    const auto found = std::ranges::find(options, OptionKind::Setting, &TuningOption::kind);
    return found != options.end() && tuner.previewOf(*found) ? std::optional(found->choice.setting)
                                                             : std::nullopt;
}

void GameFiles::checkMisses(std::function<void(const QString&)> tell)
{
    m_missesJob.cancel();
    m_tellOfMisses = std::move(tell);
    if (const CodeTuner& code = m_workspace.code; code.isActive()) {
        const Validation& checked = code.check().totals();
        const Misses tuned =
            code.state() == Tuner::State::Done ? code.tuning()->recommendation.current.misses() : Misses{};
        m_tellOfMisses(warningOf(std::ranges::max(
            tuned, Misses{checked.missed, checked.pairs + checked.queryHits}, {}, &Misses::missed)));
        return;
    }
    if (m_document.scene().isEmpty() || !kindOf(m_document.scene().grid).canMiss) {
        m_tellOfMisses({});
        return;
    }
    m_missesJob.replace([this, scene = m_document.snapshot()](const Job::Link& link) {
        link.post([this, misses = missesOf(scene, {.stop = link.stopToken()})] {
            m_tellOfMisses(warningOf(misses));
        });
    });
}

bool GameFiles::agreeWithCode()
{
    CodeTuner& code = m_workspace.code;
    if (!code.isActive())
        return true;
    if (code.counterpartOf(code.current()))
        return code.change({}).has_value();
    m_dialogs.report(tr("A config cannot hold the setting of %1.").arg(code.name()),
                     tr("It holds the parameters of the built-in %1, and your code has others. Set the "
                        "values of the Tune tab in your game.")
                         .arg(toText(kindOf(m_document.scene().grid).name)));
    return false;
}

void GameFiles::chooseExport()
{
    commitTyping(*m_window);
    if (!agreeWithCode())
        return;
    const std::optional<Setting> recommended = recommendedChange();
    CodeDialog dialog(CodeOffers::configsOf(m_document.scene(), recommended), m_window);
    dialog.showStatus(tr("Checking for missed collisions..."));
    checkMisses([&](const QString& warning) { dialog.showWarning(warning); });
    const int outcome = dialog.exec();
    m_missesJob.cancel();
    if (outcome == QDialog::Accepted) {
        exportAs(exportFormats()[dialog.chosen()]);
    } else if (outcome == CodeDialog::Detoured && recommended) {
        m_workspace.activeTuner().choose(*recommended);
        chooseExport();
    }
}

void GameFiles::exportAgain()
{
    commitTyping(*m_window);
    if (!m_exportFormat)
        chooseExport();
    else if (agreeWithCode())
        exportTo(*m_exportFormat, m_exportPath);
}

/// Asks where. If the name that the user types is that of another format, the name wins.
void GameFiles::exportAs(const ExportFormat& format)
{
    const QString extension = toText(format.extension);
    const QString ownFolder = QFileInfo(m_file().suggestion(extension)).path();
    const QDir folder(QSettings().value(exportFolderKey, ownFolder).toString());
    const QString path = m_dialogs.fileToWrite(
        tr("Export Config"),
        (folder.exists() ? folder : QDir(ownFolder)).filePath("gridtune_config." + extension),
        tr("%1 (*.%2);;All files (*)").arg(toText(format.title), extension));
    if (path.isEmpty())
        return;
    const ExportFormat* named = exportFormatOf(toPath(path));
    exportTo(named ? *named : format, path);
}

void GameFiles::exportTo(const ExportFormat& format, const QString& path)
{
    const QString heading = tr("The config was not exported.");
    const auto text = exportConfig(m_document.scene(), format);
    if (!text) {
        m_dialogs.report(heading, messageOf(text.error()));
        return;
    }
    const auto written =
        checkNotAnInput(toPath(path), {toPath(m_file().savePath), m_document.scene().recordingPath()})
            .and_then([&] { return checkConfigDestination(toPath(path), format); })
            .and_then([&] { return writeText(toPath(path), *text); });
    if (!written) {
        if (m_dialogs.reportFailedWrite(heading, messageOf(written.error())))
            exportAs(format);
        return;
    }
    m_exportFormat = &format;
    m_exportPath = path;
    QSettings().setValue(exportFolderKey, QFileInfo(path).path());
    emit wrote(
        tr("Exported the config as %1 to %2").arg(toText(format.title), QDir::toNativeSeparators(path)));
    // The dialog may have been left before it knew, and Export Again has none.
    checkMisses([this](const QString& warning) {
        if (!warning.isEmpty())
            m_notices.say(tr("The config was exported. %1").arg(warning));
    });
}

void GameFiles::timeCode()
{
    commitTyping(*m_window);
    AdapterDialog dialog(m_document.scene(), m_workspace.code.source(),
                         QFileInfo(m_file().suggestion({})).absolutePath(), m_window);
    if (dialog.exec() == QDialog::Accepted)
        m_workspace.code.start(dialog.source());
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
