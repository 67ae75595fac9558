#include "ui/files/opener.hpp"

#include "core/formats/output_path.hpp"
#include "core/formats/recording/recorded_scene.hpp"
#include "core/formats/recording/recording_reader.hpp"
#include "ui/import/import_dialog.hpp"
#include "ui/import/solid_layers_dialog.hpp"
#include "ui/theme/widgets.hpp"

#include <QDir>
#include <QProgressDialog>

namespace gridtune::ui {
namespace {

/// Fails for text that is no table, since no choice in the import dialog would help with that.
Result<TableHead> headOf(const RecordingLink& link)
{
    std::error_code ignored;
    if (!link.rows && std::filesystem::is_other(link.path, ignored))
        return fail("a pipe or a device cannot be read twice");
    return readHead(link)
        .and_then([](TableHead head) {
            return head.dataRows().empty() ? fail("no line holds two numbers")
                                           : Result<TableHead>(std::move(head));
        })
        .map_error([&](const Error& error) { return error.inFile(link.path.string()); });
}

LoadAttempt attemptRows(RecordingLink link, const std::stop_token& stop)
{
    LoadAttempt attempt;
    const Result<> read = link.source ? Result<>() : readLinked(link, attempt.report, stop);
    attempt.loaded = read.map([&] { return LoadedScene{sceneOfRecording(link), FileKind::Recording}; });
    attempt.recording = std::move(link);
    return attempt;
}

} // namespace

Warnings sentencesOf(const ImportReport& report)
{
    Warnings sentences;
    for (const Error& note : report.allNotes())
        sentences.push_back(sentenceOf(note).toStdString());
    return sentences;
}

void Opener::open(const OpenRequest& request)
{
    const QString name = request.path.isEmpty() ? tr("the rows") : QFileInfo(request.path).fileName();
    QProgressDialog* progress = m_dialogs.progress(tr("Reading %1...").arg(name));
    connect(progress, &QProgressDialog::canceled, this, [this] { m_job.cancel(); });
    delete std::exchange(m_progress, progress);

    m_job.replace([this, request](const Job::Link& job) {
        job.post([this, request,
                  attempt = request.path.isEmpty()
                                ? attemptRows(*request.overrides.recording, job.stopToken())
                                : attemptLoad(toPath(request.path), request.overrides, job.stopToken())] {
            delete std::exchange(m_progress, nullptr);
            resolve(request, attempt);
        });
    });
}

bool Opener::openRows(const QString& text)
{
    const auto decoded = decodeText(text.toStdString());
    const RecordingLink link{.rows = std::make_shared<const std::string>(decoded.value_or(""))};
    if (!headOf(link))
        return false;
    open({.overrides = {.recording = link}});
    return true;
}

void Opener::resolve(OpenRequest request, const LoadAttempt& attempt)
{
    const std::optional<MapReport>& map = attempt.map;
    if (request.addsMap && !map && (attempt.loaded || attempt.recording)) {
        reportFailure(Error{"this is not a Tiled map"}.inFile(attempt.fileStamp.path.string()));
        return;
    }
    if (map &&
        (attempt.loaded ? request.ask != Ask::IfItFails && !map->plainTiles.empty() : map->needsChoice)) {
        askWhichAreSolid(std::move(request), *map);
        return;
    }

    const std::optional<RecordingLink>& link = attempt.recording;
    const bool isLinked = link && !request.path.isEmpty() && link->path != resolved(toPath(request.path));
    const bool hasFailed = link && !link->source;
    if (std::error_code ignored;
        hasFailed && isLinked && !link->rows && !std::filesystem::exists(link->path, ignored)) {
        askWhere(std::move(request), *link);
        return;
    }

    // What a scene says of its recording has been settled before.
    const bool isUnclear = request.ask == Ask::IfUnclear && attempt.report.isInDoubt && !isLinked;
    if (link && (hasFailed || isUnclear || request.ask == Ask::Always) && headOf(*link)) {
        request.overrides.recording =
            askHowToRead(*link, isLinked ? Freedom::KeepDimension : Freedom::GuessRoles);
        request.ask = Ask::IfItFails;
        if (request.overrides.recording)
            open(request);
    } else if (attempt.loaded) {
        emit opened(request, attempt);
    } else {
        reportFailure(attempt.loaded.error());
    }
}

void Opener::reportFailure(const Error& error)
{
    delete std::exchange(m_progress, nullptr);
    m_dialogs.report(tr("The file could not be opened."), messageOf(error));
}

void Opener::askWhichAreSolid(OpenRequest request, const MapReport& report)
{
    SolidLayersDialog dialog(report, request.overrides.solidLayers, QFileInfo(request.path).fileName(),
                             request.addsMap ? tr("&Add") : tr("&Open"), m_window);
    if (dialog.exec() != QDialog::Accepted)
        return;
    request.overrides.solidLayers = dialog.solidLayers();
    request.ask = Ask::IfItFails;
    open(request);
}

void Opener::askWhere(OpenRequest request, RecordingLink missing)
{
    const QString oldPath = pathText(missing.path);
    if (!m_dialogs.offer(tr("The recording that this scene plays has moved or is gone."),
                         QDir::toNativeSeparators(oldPath), tr("Locate...")))
        return;
    const QString path = m_dialogs.recordingToOpen(tr("Locate %1").arg(QFileInfo(oldPath).fileName()),
                                                   QFileInfo(request.path).absolutePath());
    if (path.isEmpty())
        return;
    missing.path = resolved(toPath(path));
    request.overrides.recording = std::move(missing);
    open(request);
}

std::optional<RecordingLink> Opener::askHowToRead(const RecordingLink& link, Freedom freedom)
{
    auto head = headOf(link);
    if (!head) {
        m_dialogs.report(tr("The recording could not be read."), messageOf(head.error()));
        return std::nullopt;
    }
    ImportSession session(link, std::move(*head), freedom == Freedom::GuessRoles);
    if (freedom == Freedom::KeepDimension)
        session.lockDimension();
    ImportDialog dialog(session, link.rows ? tr("Pasted Rows") : toText(link.path.filename().string()),
                        m_window);
    return dialog.exec() == QDialog::Accepted ? std::optional(session.link()) : std::nullopt;
}

} // namespace gridtune::ui
