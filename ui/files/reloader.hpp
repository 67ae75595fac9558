#pragma once

#include "ui/files/opener.hpp"
#include "ui/files/saver.hpp"
#include "ui/panels/notice_bar.hpp"

namespace gridtune::ui {

/// Reads the document's file and its recording again when another program changes them. That is an undo
/// step, and it waits to be asked if it would replace unsaved edits.
///
/// It polls. Unlike a watcher, that works on a network drive and across a rename, and it tells when a
/// game has finished writing.
class Reloader : public QObject {
    Q_OBJECT

public:
    Reloader(Document& document, const Course& course, Saver& saver, NoticeBar& notices);

    /// For a scene that has just been opened with these options, and whose recording had this stamp.
    void follow(Overrides overrides, const FileStamp& recording);

signals:
    void reloaded(const QString& message);
    /// The file now holds something that no edit can turn the scene into.
    void reopeningNeeded(const OpenRequest& request);

private:
    class Watch {
    public:
        Watch() = default;
        explicit Watch(const FileStamp& known) : m_last(known), m_reported(known) {}

        /// The stamp, once for each change that has stood still since the call before.
        std::optional<FileStamp> poll();
        const std::filesystem::path& path() const { return m_last.path; }
        /// The change could not be dealt with, so it is to be given again.
        void repeat() { m_reported = {}; }

    private:
        FileStamp m_last;
        FileStamp m_reported;
    };

    bool mustWait() const;
    void poll();
    void followSource();
    void sourceChanged(const FileStamp& now);
    void readSource();
    void takeSource(const LoadAttempt& attempt);
    void readRecording();
    void takeRecording(const RecordingLink& link, const Result<>& read, const Warnings& notes);
    /// As one undo step. If the scene then `isAsStored`, it has nothing to save.
    bool apply(const QString& text, Scene scene, bool isAsStored);
    void reportFailure(const Error& error);

    Document& m_document;
    const Course& m_course;
    Saver& m_saver;
    NoticeBar& m_notices;
    QAction* m_reload;
    Overrides m_overrides;
    Watch m_source;
    Watch m_recording;
    QTimer m_timer;
    Job m_sourceJob{[this](const Error& error) { reportFailure(error.inFile(m_source.path().string())); }};
    Job m_recordingJob{
        [this](const Error& error) { reportFailure(error.inFile(m_recording.path().string())); }};
};

} // namespace gridtune::ui
