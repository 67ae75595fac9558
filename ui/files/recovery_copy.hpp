#pragma once

#include "ui/files/document_file.hpp"

#include <QLockFile>

#include <atomic>

namespace gridtune::ui {

/// An unsaved scene, kept on disk apart from the user's files. It is a folder with the scene and a note of
/// where that belongs. A lock beside the folder tells other editors that its owner is still running.
class RecoveryCopy {
public:
    /// Nothing is on disk until `write`.
    explicit RecoveryCopy(DocumentFile file);
    RecoveryCopy(const RecoveryCopy&) = delete;
    RecoveryCopy& operator=(const RecoveryCopy&) = delete;
    /// Unless it has been discarded, it stays on disk and is abandoned.
    ~RecoveryCopy();

    /// Those that no running editor holds, newest first. They are the caller's while it keeps them.
    static std::vector<std::shared_ptr<RecoveryCopy>> abandoned();

    const DocumentFile& file() const { return m_file; }
    QString scenePath() const { return m_folder + "/scene.gridtune"; }
    QDateTime writtenAt() const { return QFileInfo(scenePath()).lastModified(); }

    /// For one thread at a time. Does nothing if that scene is there already.
    Result<> write(const SceneSnapshot& scene);
    /// It is deleted along with this object, so never during a write.
    void discard() { m_isDiscarded = true; }

private:
    RecoveryCopy(const QString& folder, DocumentFile file);

    QString m_folder;
    DocumentFile m_file;
    QLockFile m_lock;
    std::weak_ptr<const Scene> m_written;
    std::atomic<bool> m_isDiscarded = false;
};

/// Where the copies are kept.
QString recoveryFolder();

} // namespace gridtune::ui
