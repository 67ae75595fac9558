#pragma once

#include "core/formats/export/config_export.hpp"
#include "ui/files/dialogs.hpp"
#include "ui/files/document_file.hpp"
#include "ui/panels/notice_bar.hpp"
#include "ui/simulation/workspace.hpp"

namespace gridtune::ui {

/// The actions for the files that live in the user's game: configs, recorders and adapters.
class GameFiles : public QObject {
    Q_OBJECT

public:
    GameFiles(Workspace& workspace, std::function<DocumentFile()> file, NoticeBar& notices, QWidget* window);

    QList<QAction*> configActions() const { return {m_load, m_export, m_exportAgain}; }
    QAction* exportAction() const { return m_export; }
    QAction* recorderAction() const { return m_recorder; }
    QAction* timeCodeAction() const { return m_timeCode; }

signals:
    /// Says what has been written, and where.
    void wrote(const QString& message);

private:
    void loadConfig();
    /// Nothing unless another setting is among the options. A config cannot change a game's code.
    std::optional<Setting> recommendedChange() const;
    /// Counts what the scene's setting misses, in the background. `tell` gets an empty text if that is
    /// nothing.
    void checkMisses(std::function<void(const QString&)> tell);
    /// Gives the scene the setting of the code that is being timed, if any. False if the scene cannot take
    /// it.
    bool agreeWithCode();
    void chooseExport();
    void exportAgain();
    void exportAs(const ExportFormat& format);
    void exportTo(const ExportFormat& format, const QString& path);
    void offerRecorder();
    void timeCode();

    Document& m_document;
    Workspace& m_workspace;
    std::function<DocumentFile()> m_file;
    NoticeBar& m_notices;
    QWidget* m_window;
    Dialogs m_dialogs;
    QAction* m_load;
    QAction* m_export;
    QAction* m_exportAgain;
    QAction* m_recorder;
    QAction* m_timeCode;
    const ExportFormat* m_exportFormat = nullptr; ///< Of this document's last export.
    QString m_exportPath;
    std::function<void(const QString&)> m_tellOfMisses;
    Job m_missesJob;
};

} // namespace gridtune::ui
