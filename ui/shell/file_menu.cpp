#include "ui/shell/file_menu.hpp"

#include "ui/files/recent_files.hpp"

#include <QDir>

namespace gridtune::ui {

FileMenu::FileMenu(Workspace& workspace, SceneFiles& files, NoticeBar& notices, QWidget* window)
    : QMenu(tr("&File"), window),
      m_files(files),
      m_dialogs(window),
      m_gameFiles(workspace, [&files] { return files.file(); }, notices, window)
{
    connect(&m_gameFiles, &GameFiles::wrote, this, &FileMenu::wrote);
    addOpening();
    addSeparator();
    addRecordings();
    addAction(files.addMapAction());
    addSeparator();
    addAction(tr("&Save"), QKeySequence::Save, &files.saver(), &Saver::save);
    addAction(tr("Save &As..."), Qt::CTRL | Qt::SHIFT | Qt::Key_S, &files.saver(), &Saver::saveAs);
    addSeparator();
    addActions(m_gameFiles.configActions());
    m_endOfExports = addSeparator();
    addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, window, &QWidget::close);
}

void FileMenu::addOpening()
{
    addAction(tr("&New"), QKeySequence::New, this, [this] { m_files.startNew(2); });
    addAction(tr("New &3D Scene"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, this, [this] { m_files.startNew(3); });
    addAction(tr("&Open..."), QKeySequence::Open, this,
              [this] { m_files.open({m_dialogs.fileToOpen(recentFolder())}); });
    QMenu* recent = addMenu(tr("Open &Recent"));
    QMenu* exampleMenu = addMenu(tr("E&xamples"));
    for (const Example& example : examples())
        exampleMenu->addAction(example.title, this, [this, example] { m_files.openExample(example); });
    QAction* recover = addAction(tr("Reco&ver Unsaved Work..."), &m_files, &SceneFiles::offerRecovery);
    connect(this, &QMenu::aboutToShow, this, [this, recent, recover] {
        listRecent(*recent);
        recover->setEnabled(!RecoveryCopy::abandoned().empty());
    });
}

void FileMenu::addRecordings()
{
    addAction(m_gameFiles.recorderAction());
    addAction(tr("&Import Recording..."), Qt::CTRL | Qt::Key_I, this, [this] {
        m_files.open(
            {.path = m_dialogs.recordingToOpen(tr("Import Recording"), recentFolder()), .ask = Ask::Always});
    });
    addAction(m_files.importOptionsAction());
}

void FileMenu::listRecent(QMenu& menu)
{
    menu.clear();
    for (const RecentFile& file : recentFiles())
        menu.addAction(QDir::toNativeSeparators(file.path).replace('&', "&&"), this, [this, file] {
            m_files.open({file.path,
                          {.solidLayers = file.solidLayers, .import = file.import},
                          file.hasChanged() ? Ask::IfUnclear : Ask::IfItFails});
        });
    menu.setEnabled(!menu.isEmpty());
}

} // namespace gridtune::ui
