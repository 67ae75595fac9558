#pragma once

#include "ui/files/exporter.hpp"
#include "ui/panels/tune/tuning_actions.hpp"

namespace gridtune::ui {

/// The actions for the files that live in the user's game: configs, drop-ins, recorders, adapters and its
/// other scenes.
class GameFiles : public QObject {
    Q_OBJECT

public:
    GameFiles(Workspace& workspace, std::function<DocumentFile()> file, NoticeBar& notices, QWidget* window);

    QList<QAction*> configActions() const { return {m_load, m_export, m_exportAgain}; }
    QAction* recorderAction() const { return m_recorder; }
    TuningActions tuningActions();

signals:
    /// Says what has been written, and where.
    void wrote(const QString& message);

private:
    void loadConfig();
    void offerRecorder();
    void timeCode();
    void addScenes();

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
    QAction* m_addScenes;
    Exporter m_exporter;
};

} // namespace gridtune::ui
