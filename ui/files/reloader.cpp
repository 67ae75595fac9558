#include "ui/files/reloader.hpp"

#include "core/formats/recording/recorded_scene.hpp"
#include "core/formats/recording/recording_reader.hpp"
#include "ui/files/map_edits.hpp"
#include "ui/simulation/model_tuner.hpp"

#include <QAction>
#include <QApplication>

namespace gridtune::ui {

std::optional<FileStamp> Reloader::Watch::poll()
{
    FileStamp now = FileStamp::of(path());
    if (std::exchange(m_last, now) != now || std::exchange(m_reported, now) == now)
        return std::nullopt;
    return now;
}

Reloader::Reloader(Document& document, const Course& course, Saver& saver, NoticeBar& notices)
    : m_document(document),
      m_course(course),
      m_saver(saver),
      m_notices(notices),
      m_reload(new QAction(tr("Reload"), this))
{
    connect(m_reload, &QAction::triggered, this, &Reloader::readSource);
    connect(&saver, &Saver::fileChanged, this, &Reloader::followSource);
    // What was saved has the command line's options in it.
    connect(&saver, &Saver::wrote, this, [this] { m_overrides = {}; });
    connect(&m_timer, &QTimer::timeout, this, &Reloader::poll);
    m_timer.start(400);
}

void Reloader::follow(Overrides overrides, const FileStamp& recording)
{
    m_overrides = std::move(overrides);
    m_overrides.recording.reset();
    m_recordingJob.cancel();
    m_recording = Watch(recording);
}

void Reloader::followSource()
{
    m_sourceJob.cancel();
    m_notices.say({});
    m_source = Watch(m_saver.file().source);
}

/// The scene must not change under a drag or a question about it.
bool Reloader::mustWait() const
{
    return m_course.lesson() || m_document.settled() != m_document.snapshot() ||
           QApplication::activeModalWidget();
}

void Reloader::poll()
{
    if (mustWait())
        return;
    if (const auto path = m_document.scene().recordingPath(); path != m_recording.path())
        m_recording = Watch(FileStamp::of(path));
    if (const auto now = m_source.poll())
        sourceChanged(*now);
    // A recording that is gone has been read whole, and is asked for when the scene is next opened.
    else if (const auto recording = m_recording.poll(); recording && recording->exists())
        readRecording();
}

void Reloader::sourceChanged(const FileStamp& now)
{
    const DocumentFile file = m_saver.file();
    if (now == file.source) {
        m_notices.say({});
    } else if (!now.exists()) {
        m_document.markUnsaved();
        m_notices.say(tr("%1 has been moved or deleted. Save the scene to keep it.").arg(file.name));
    } else if (m_document.isModified()) {
        m_notices.say(tr("%1 has changed on disk, and you have unsaved changes here.").arg(file.name),
                      NoticeBar::Tone::Warning, m_reload);
    } else {
        readSource();
    }
}

void Reloader::readSource()
{
    m_sourceJob.replace([this, path = m_source.path(), overrides = m_overrides,
                         before = m_document.settled()](const Job::Link& link) {
        link.post([this, before, attempt = attemptLoad(path, overrides, link.stopToken())] {
            if (mustWait() || before != m_document.snapshot())
                m_source.repeat();
            else
                takeSource(attempt);
        });
    });
}

void Reloader::takeSource(const LoadAttempt& attempt)
{
    if (!attempt.loaded) {
        reportFailure(attempt.loaded.error());
        return;
    }
    const auto& [scene, kind, warnings, fromConfig] = *attempt.loaded;
    DocumentFile file = m_saver.file();
    if (scene.dimensions() != m_document.scene().dimensions() ||
        (kind == FileKind::Scene) == file.savePath.isEmpty()) {
        emit reopeningNeeded({QFileInfo(m_source.path()).absoluteFilePath(), m_overrides});
        return;
    }
    // The file may not say which implementation the game uses, and the user is not asked twice.
    Scene answered = sceneToEdit(*attempt.loaded);
    if (const TargetChoice& own = m_document.scene().grid; lacksTarget(scene) && !own.target.empty())
        answered.grid = withTarget(scene.grid, kindOf(own));
    const bool isAsStored = answered.grid == scene.grid;
    if (!apply(tr("Reload"), std::move(answered), isAsStored))
        return;
    file.source = attempt.fileStamp;
    m_saver.setFile(file);
    follow(m_overrides, attempt.recordingStamp);
    m_notices.say(summaryOf(warnings));
    emit reloaded(tr("Reloaded %1, which has changed on disk").arg(file.name));
}

void Reloader::readRecording()
{
    m_recordingJob.replace([this, before = *m_document.scene().recording](const Job::Link& link) {
        RecordingLink recording{before.path, before.options};
        ImportReport report;
        const Result<> read = readLinked(recording, report, link.stopToken());
        link.post([this, before, recording, read, notes = sentencesOf(report)] {
            if (mustWait() || m_document.scene().recording != before)
                m_recording.repeat();
            else
                takeRecording(recording, read, notes);
        });
    });
}

/// The scene keeps its own edits, so there is nothing to ask.
void Reloader::takeRecording(const RecordingLink& link, const Result<>& read, const Warnings& notes)
{
    Scene scene = m_document.scene();
    if (const auto replaced = read.and_then([&] { return replaceRecording(scene, link); }); !replaced) {
        reportFailure(replaced.error());
        return;
    }
    if (!apply(tr("Reload Recording"), std::move(scene), !m_document.isModified()))
        return;
    // Its columns may have changed. A message about the source itself comes back with the next poll.
    followSource();
    m_notices.say(summaryOf(notes));
    emit reloaded(tr("Reloaded %1, which has changed on disk").arg(pathText(link.path.filename())));
}

bool Reloader::apply(const QString& text, Scene scene, bool isAsStored)
{
    const Result<> applied = m_document.apply(text, {std::move(scene)});
    if (!applied)
        reportFailure(applied.error());
    else if (isAsStored)
        m_document.markSaved();
    return applied.has_value();
}

void Reloader::reportFailure(const Error& error)
{
    m_notices.say(tr("A file has changed on disk but cannot be read, so the scene stays as it was. %1")
                      .arg(messageOf(error)));
}

} // namespace gridtune::ui
