#pragma once

#include "core/formats/load.hpp"
#include "ui/document/document.hpp"
#include "ui/files/dialogs.hpp"
#include "ui/simulation/job.hpp"

#include <QPointer>

namespace gridtune::ui {

class RecoveryCopy;

/// When the import dialog is shown for a recording, or the choice of solid layers for a map.
enum class Ask { IfItFails, IfUnclear, Always };

struct OpenRequest {
    QString path; ///< Empty for rows that have no file.
    Overrides overrides{};
    Ask ask = Ask::IfUnclear;
    std::shared_ptr<RecoveryCopy> recovered{}; ///< If `path` is the scene of one.
    bool addsMap = false;                      ///< The file must be a map, which joins the open scene.
};

/// Its notes, worded for the editor.
Warnings sentencesOf(const ImportReport& report);

/// Turns a file or some rows into a scene, in the background, and asks the user what it must.
class Opener : public QObject {
    Q_OBJECT

public:
    /// What the import dialog may do. Each allows more than the one before.
    enum class Freedom { KeepDimension, ChangeDimension, GuessRoles };

    explicit Opener(QWidget* window) : m_window(window), m_dialogs(window) {}

    void open(const OpenRequest& request);
    /// False if the text has no rows at all.
    bool openRows(const QString& text);
    /// Goes on from an attempt that has been made already.
    void resolve(OpenRequest request, const LoadAttempt& attempt);
    /// Shows the import dialog. The answer has been read. Nothing if the user cancels.
    std::optional<RecordingLink> askHowToRead(const RecordingLink& link, Freedom freedom);

signals:
    /// `attempt` has succeeded.
    void opened(const OpenRequest& request, const LoadAttempt& attempt);

private:
    void askWhichAreSolid(OpenRequest request, const MapReport& report);
    void askWhere(OpenRequest request, RecordingLink missing);
    void reportFailure(const Error& error);

    QWidget* m_window;
    Dialogs m_dialogs;
    QPointer<QProgressDialog> m_progress;
    Job m_job{[this](const Error& error) { reportFailure(error); }};
};

} // namespace gridtune::ui
