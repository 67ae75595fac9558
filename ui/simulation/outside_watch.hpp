#pragma once

#include "ui/document/document.hpp"
#include "ui/simulation/job.hpp"

namespace gridtune::ui {

/// Counts the recorded objects outside the world, after an edit to the world or the recording.
class OutsideWatch : public QObject {
    Q_OBJECT

public:
    explicit OutsideWatch(const Document& document);

signals:
    /// `note` is empty if there are none, and takes the place of `before`.
    void counted(const QString& note, const QString& before);
    void failed(const QString& message);

private:
    void check(const SceneSnapshot& scene);

    SceneSnapshot m_checked;
    QString m_note;
    Job m_job{[this](const Error& error) {
        emit failed(tr("The objects outside the world were not counted: %1.").arg(messageOf(error)));
    }};
};

} // namespace gridtune::ui
