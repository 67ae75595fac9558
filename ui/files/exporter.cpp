#include "ui/files/exporter.hpp"

#include "core/formats/export/config_file.hpp"
#include "core/formats/output_file.hpp"
#include "core/tuning/misses.hpp"
#include "core/tuning/wording.hpp"
#include "ui/document/setting_edits.hpp"
#include "ui/files/export_dialog.hpp"
#include "ui/panels/inspector/field_keys.hpp"
#include "ui/theme/widgets.hpp"

#include <QDir>
#include <QSettings>

namespace gridtune::ui {
namespace {

constexpr QStringView exportFolderKey = u"exportFolder";

QString warningOf(const Result<Misses>& misses, const Scene& scene)
{
    if (!misses)
        return Exporter::tr("The setting could not be checked for missed collisions: %1.")
            .arg(messageOf(misses.error()));
    if (misses->missed == 0)
        return {};
    return (scene.otherScenes.empty()
                ? Exporter::tr("With this setting, the implementation misses %1 in this scene.")
                : Exporter::tr("With this setting, the implementation misses %1 in one of the scenes."))
        .arg(toText(missesText(*misses)));
}

} // namespace

Exporter::Exporter(Workspace& workspace, std::function<DocumentFile()> file, NoticeBar& notices,
                   QWidget* window)
    : m_document(workspace.document),
      m_workspace(workspace),
      m_file(std::move(file)),
      m_notices(notices),
      m_window(window),
      m_dialogs(window),
      m_timer(workspace.stopwatch),
      m_missesJob([this](const Error& error) { m_tellOfMisses(warningOf(fail(error), m_document.scene())); })
{
    connect(&m_document, &Document::replaced, this, [this] {
        m_last.reset();
        m_missesJob.cancel();
        updateTimer();
    });
}

std::optional<Setting> Exporter::recommendedChange() const
{
    const Tuner& tuner = m_workspace.activeTuner();
    if (tuner.state() != Tuner::State::Done)
        return std::nullopt;
    const std::vector<TuningOption>& options = tuner.tuning()->recommendation.options;
    const auto found = std::ranges::find(options, OptionKind::Setting, &TuningOption::kind);
    return found != options.end() && tuner.previewOf(*found) ? std::optional(found->choice.setting)
                                                             : std::nullopt;
}

Result<TargetChoice> Exporter::configChoice() const
{
    const CodeTuner& code = m_workspace.code;
    const TargetChoice& own = m_document.scene().grid;
    if (const auto choice = code.isActive() ? code.counterpartOf(code.current()) : own)
        return *choice;
    return fail(tr("a config cannot hold the setting of %1. It holds the parameters of the built-in %2, and "
                   "your code has others. Set the values of the Tune tab in your game")
                    .arg(code.name(), toText(kindOf(own).name))
                    .toStdString());
}

SceneSnapshot Exporter::sceneToExport() const
{
    Scene scene = m_document.scene();
    scene.grid = configChoice().value_or(scene.grid);
    return std::make_shared<const Scene>(std::move(scene));
}

void Exporter::checkMisses(std::function<void(const QString&)> tell)
{
    m_missesJob.cancel();
    m_tellOfMisses = std::move(tell);
    if (const CodeTuner& code = m_workspace.code; code.isActive()) {
        const Validation& checked = code.check().totals();
        const Misses tuned =
            code.state() == Tuner::State::Done ? code.tuning()->recommendation.current.misses() : Misses{};
        m_tellOfMisses(
            warningOf(std::ranges::max(tuned, Misses{checked.missed, checked.pairs + checked.queryHits}, {},
                                       &Misses::missed),
                      m_document.scene()));
        return;
    }
    if (m_document.scene().isEmpty() || !kindOf(m_document.scene().grid).canMiss) {
        m_tellOfMisses({});
        return;
    }
    m_missesJob.replace([this, scenes = tunedScenes()](const Job::Link& link) {
        link.post([this, misses = missesOf(scenes, {.stop = link.stopToken()})] {
            m_tellOfMisses(warningOf(misses, m_document.scene()));
        });
    });
}

void Exporter::updateTimer()
{
    m_timer.setSubject(tunedScenes(), m_workspace.activeTuner().options().objective);
}

void Exporter::choose(const TargetKind* dropIn)
{
    commitTyping(*m_window);
    m_document.finishGesture();
    // It would disturb the timing.
    m_workspace.transport.setPlaying(false);
    updateTimer();
    const CodeTuner& code = m_workspace.code;
    const std::optional<Setting> recommended = recommendedChange();
    ExportOffer offer{sceneToExport(), configChoice(), recommended, code.isActive()};
    if (code.isActive() && code.state() == Tuner::State::Done) {
        m_timer.adopt(*code.tuning());
        offer.language = findExportFormat(code.tuning()->sweep.code->language).value_or(nullptr);
        offer.dropIn = dropIn;
    }
    ExportDialog dialog(std::move(offer), m_timer, m_window);
    connect(&m_document, &Document::replaced, &dialog, &QDialog::reject);
    checkMisses([&](const QString& warning) { dialog.showMisses(warning); });
    const int outcome = dialog.exec();
    m_missesJob.cancel();
    if (outcome == ExportDialog::Detoured) {
        m_workspace.activeTuner().choose(*recommended);
        choose();
    } else if (outcome == QDialog::Accepted && saveAs(dialog.chosen())) {
        adoptSetting(m_last->file);
    } else if (dialog.lastCopied()) {
        // Export Again would write the drop-in's setting over the config of other code.
        if (dialog.lastCopied()->dropIn && m_last && !m_last->file.dropIn)
            m_last.reset();
        adoptSetting(*dialog.lastCopied());
    }
}

void Exporter::repeat()
{
    commitTyping(*m_window);
    if (!m_last) {
        choose();
        return;
    }
    auto [file, path, stamp] = *m_last;
    if (file.dropIn) {
        // Unlike a config, a drop-in is the user's to change.
        const FileStamp now = FileStamp::of(stamp.path);
        if (now.exists() && now != stamp &&
            !m_dialogs.offer(tr("%1 has changed since it was exported.").arg(QFileInfo(path).fileName()),
                             tr("Exporting it again replaces those changes."), tr("Replace")))
            return;
        const TargetChoice& own = m_document.scene().grid;
        if (!m_workspace.code.isActive() && &kindOf(own) == &kindOf(*file.dropIn))
            file.dropIn->setting = settingOf(own);
    }
    updateTimer();
    write(file, path);
}

/// If the name that the user types for a config is that of another format, the name wins. A drop-in's setting
/// holds only for its own language.
bool Exporter::saveAs(ExportedFile file)
{
    const QString extension = toText(file.format->extension);
    const QString ownFolder = QFileInfo(m_file().suggestion(extension)).path();
    const QDir folder(QSettings().value(exportFolderKey, ownFolder).toString());
    const QString path =
        m_dialogs.fileToWrite(file.dropIn ? tr("Save the Drop-in") : tr("Save the Config"),
                              (folder.exists() ? folder : QDir(ownFolder)).filePath(file.name()),
                              tr("%1 (*.%2);;All files (*)").arg(toText(file.format->title), extension));
    if (path.isEmpty())
        return false;
    if (const ExportFormat* named = exportFormatOf(toPath(path)); named && !file.dropIn)
        file.format = named;
    return write(file, path);
}

bool Exporter::write(const ExportedFile& file, const QString& path)
{
    const QString heading =
        file.dropIn ? tr("The drop-in was not exported.") : tr("The config was not exported.");
    const Result<TargetChoice> choice = file.dropIn ? *file.dropIn : configChoice();
    const auto text =
        choice.and_then([&](const TargetChoice&) { return file.textFor(*sceneToExport(), toPath(path)); });
    if (!text) {
        m_dialogs.report(heading, sentenceOf(text.error()));
        return false;
    }
    const auto checkName = file.dropIn ? checkDropInDestination : checkConfigDestination;
    const auto written =
        checkNotAnInput(toPath(path), m_workspace.otherScenes.allInputs(toPath(m_file().savePath)))
            .and_then([&] { return checkName(toPath(path), *file.format); })
            .and_then([&] { return writeText(toPath(path), *text); });
    if (!written)
        return m_dialogs.reportFailedWrite(heading, messageOf(written.error())) && saveAs(file);
    m_last = {file, path, FileStamp::of(toPath(path))};
    QSettings().setValue(exportFolderKey, QFileInfo(path).path());
    report(file, path);
    return true;
}

void Exporter::report(const ExportedFile& file, const QString& path)
{
    const QString language = toText(file.format->title);
    const QString caveat = toText(exportCaveatFor(tunedScenes()));
    const auto say = [this, caveat](const QString& text, NoticeBar::Tone tone) {
        m_notices.say(QStringList{text, caveat}.join(' ').trimmed(), tone);
    };
    if (!file.dropIn) {
        emit wrote(tr("Exported the config as %1 to %2").arg(language, QDir::toNativeSeparators(path)));
        // The dialog may have been left before it knew, and Export Again has none.
        checkMisses([say, caveat](const QString& warning) {
            if (!warning.isEmpty())
                say(tr("The config was exported. %1").arg(warning), NoticeBar::Tone::Warning);
            else if (!caveat.isEmpty())
                say(tr("The config was exported."), NoticeBar::Tone::Hint);
        });
        return;
    }
    const TargetKind& target = kindOf(*file.dropIn);
    const QString what = tr("the %1 %2 at %3")
                             .arg(language, toText(structureNameOf(target, m_document.scene().dimensions())),
                                  toText(settingText(target.parameters, file.dropIn->setting)));
    emit wrote(tr("Exported %1 to %2").arg(what, QDir::toNativeSeparators(path)));
    if (!isTimed(file))
        say(tr("Exported %1. That setting was not timed on this scene. To tune it, choose File > "
               "Export to Your Game.")
                .arg(what),
            NoticeBar::Tone::Warning);
    else if (m_workspace.code.isActive())
        say(tr("Exported %1.").arg(what), NoticeBar::Tone::Hint);
    else
        say(tr("Exported %1. Keep that setting: the Tune tab's figures are for C++, and may favour "
               "another.")
                .arg(what),
            NoticeBar::Tone::Hint);
}

bool Exporter::isTimed(const ExportedFile& file) const
{
    const DropInTimes* times = m_timer.timesIn(*file.format);
    return times && std::ranges::count(times->best, *file.dropIn, &TuningOption::choice) > 0;
}

/// So that the canvas and the controls show what the file has. It is one undo step, or none.
void Exporter::adoptSetting(const ExportedFile& file)
{
    if (file.dropIn) {
        // Export goes by the scene's target, which is about to be this one.
        QSettings().setValue(languageSettingOf(kindOf(*file.dropIn)), toText(file.format->name));
        QSettings().setValue(dropInSettingOf(kindOf(*file.dropIn)), true);
    }
    const TargetChoice& own = m_document.scene().grid;
    const Result<TargetChoice> choice = file.dropIn ? *file.dropIn : configChoice();
    if (choice && (&kindOf(*choice) != &kindOf(own) || settingOf(*choice) != settingOf(own)))
        applyChoice(m_document, *choice);
}

} // namespace gridtune::ui
