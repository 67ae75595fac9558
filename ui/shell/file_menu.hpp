#pragma once

#include "core/formats/config_export.hpp"
#include "ui/shell/dialogs.hpp"
#include "ui/shell/examples.hpp"
#include "ui/shell/notice_bar.hpp"
#include "ui/simulation/workspace.hpp"

#include <QMenu>
#include <QPointer>

class QProgressDialog;

namespace gridtune::ui {

/// New, Open, Save and Export. Whatever fails leaves the document and the old file as they were.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(Workspace& workspace, NoticeBar& notices, QWidget* window);

    QAction* exportAction() const { return m_export; }
    /// Of the open file or example.
    const QString& name() const { return m_name; }

    /// Takes over a scene that has been read from `path`, without asking.
    void adopt(LoadedScene loaded, const QString& path);
    void adopt(const Example& example);
    /// Asks about unsaved changes, and reads in the background.
    void open(const QString& path, const ImportOptions& import = {});
    /// Whether the document may be dropped: it is saved, or the user says so.
    bool confirmDiscard();

signals:
    void nameChanged();
    void exported(const QString& path);

private:
    void addExamples();
    void listRecent(QMenu& menu);
    void replaceScene(Scene scene, const QString& name, const QString& savePath);
    void setFile(const QString& name, const QString& savePath);
    void commitTyping();
    bool save(QString path);
    void addConfigActions();
    void loadConfig();
    void chooseExport();
    void exportTo(const ExportFormat& format, QString path);
    QString suggestion(const QString& extension) const;

    Workspace& m_workspace;
    NoticeBar& m_notices;
    Dialogs m_dialogs;
    QAction* m_export = nullptr;
    QAction* m_exportAgain = nullptr;
    const ExportFormat* m_exportFormat = nullptr; ///< Of this document's last export.
    QString m_exportPath;
    QString m_name;
    QString m_savePath; ///< Empty unless the document came from a scene file, or went to one.
    QPointer<QProgressDialog> m_progress;
    Job m_loading;
};

} // namespace gridtune::ui
