#pragma once

#include "core/formats/file_stamp.hpp"
#include "ui/files/dialogs.hpp"
#include "ui/files/document_file.hpp"
#include "ui/files/exported_file.hpp"
#include "ui/panels/notice_bar.hpp"
#include "ui/simulation/drop_in_timer.hpp"
#include "ui/simulation/workspace.hpp"

namespace gridtune::ui {

/// Writes configs and drop-ins.
class Exporter : public QObject {
    Q_OBJECT

public:
    Exporter(Workspace& workspace, std::function<DocumentFile()> file, NoticeBar& notices, QWidget* window);

    /// Opens the dialog, at the drop-in of that target if there is one.
    void choose(const TargetKind* dropIn = nullptr);
    /// Rewrites the last file, and times nothing.
    void repeat();

signals:
    /// Says what has been written, and where.
    void wrote(const QString& message);

private:
    struct Written {
        ExportedFile file;
        QString path;
        FileStamp stamp;
    };

    /// Nothing unless another setting is among the options. A config cannot change a game's code.
    std::optional<Setting> recommendedChange() const;
    /// The scene's own, or else that of the code that is being timed, if the scene's target can take it.
    Result<TargetChoice> configChoice() const;
    SceneSnapshot sceneToExport() const;
    TunedScenes tunedScenes() const { return m_workspace.otherScenes.after(m_document.snapshot()); }
    /// Counts what the config's setting misses, in the background. `tell` gets an empty text if that is
    /// nothing.
    void checkMisses(std::function<void(const QString&)> tell);
    void updateTimer();
    /// Each is false unless a file was written.
    bool saveAs(ExportedFile file);
    bool write(const ExportedFile& file, const QString& path);
    void report(const ExportedFile& file, const QString& path);
    void adoptSetting(const ExportedFile& file);
    bool isTimed(const ExportedFile& file) const;

    Document& m_document;
    Workspace& m_workspace;
    std::function<DocumentFile()> m_file;
    NoticeBar& m_notices;
    QWidget* m_window;
    Dialogs m_dialogs;
    std::optional<Written> m_last; ///< Of this document.
    DropInTimer m_timer;
    std::function<void(const QString&)> m_tellOfMisses;
    Job m_missesJob;
};

} // namespace gridtune::ui
