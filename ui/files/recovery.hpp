#pragma once

#include "ui/files/recovery_copy.hpp"
#include "ui/simulation/job.hpp"

#include <QTimer>

namespace gridtune::ui {

struct UnsavedScene {
    DocumentFile file;
    SceneSnapshot scene;
};

/// Keeps a recovery copy of each unsaved scene, written in the background. The copies outlive this object
/// unless they are discarded, so that every end but a confirmed one counts as a crash.
class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(std::function<std::vector<UnsavedScene>()> unsavedScenes);

    /// Writes what has changed, and deletes the copies that are no longer needed.
    void update();
    /// Within a second, so that a run of edits costs one write.
    void updateSoon();
    /// Goes on with an abandoned copy, whose scene has been opened.
    void takeOver(std::shared_ptr<RecoveryCopy> copy) { m_copies.push_back(std::move(copy)); }
    void discardAll();

signals:
    /// Once, until a write succeeds again.
    void failed(const QString& why);

private:
    /// Takes it out of `m_copies`, or makes one.
    std::shared_ptr<RecoveryCopy> takeCopyOf(const DocumentFile& file);
    void report(const Result<>& written);

    std::function<std::vector<UnsavedScene>()> m_unsavedScenes;
    std::vector<std::shared_ptr<RecoveryCopy>> m_copies;
    bool m_isFailing = false;
    QTimer m_delay;
    Job m_job{[this](const Error& error) { report(fail(error)); }, Job::Urgency::Background};
};

} // namespace gridtune::ui
