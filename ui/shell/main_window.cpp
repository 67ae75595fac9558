#include "ui/shell/main_window.hpp"

#include "ui/panels/side_panel.hpp"
#include "ui/panels/slice_bar.hpp"
#include "ui/panels/timeline.hpp"
#include "ui/shell/edit_menu.hpp"
#include "ui/shell/menus.hpp"
#include "ui/theme/widgets.hpp"

#include <QCloseEvent>
#include <QLabel>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSplitter>
#include <QStatusBar>
#include <QVBoxLayout>

namespace gridtune::ui {
namespace {

QString droppedFile(const QDropEvent& event)
{
    return event.mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow(Workspace& workspace)
    : m_workspace(workspace),
      m_canvas(new Canvas(workspace)),
      m_notices(new NoticeBar(true)),
      m_frameProblem(new NoticeBar(false)),
      m_files(new FileMenu(workspace, *m_notices, this)),
      m_status(quietLabel()),
      m_tools(workspace, *m_canvas, *this),
      m_outside(workspace.document)
{
    m_notices->setObjectName("notices");
    m_frameProblem->setObjectName("frameProblem");
    auto* timeline = new Timeline(workspace);
    auto* stage = new QWidget;
    auto* sliceBar = new SliceBar(workspace, stage);
    auto* column = new QVBoxLayout(stage);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_notices);
    column->addWidget(m_frameProblem);
    column->addWidget(m_canvas, 1);
    column->addWidget(sliceBar);
    column->addWidget(timeline);

    auto* splitter = new QSplitter;
    splitter->addWidget(stage);
    splitter->addWidget(new SidePanel(workspace, m_files->exportAction()));
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(1);
    splitter->setStretchFactor(0, 1);
    splitter->setSizes({1, fontMetrics().horizontalAdvance(QChar(u'0')) * 43});
    setCentralWidget(splitter);

    buildMenus(timeline->actions(), sliceBar->actions());
    buildStatusBar();
    setWindowIcon(QIcon(":/icons/gridtune.svg"));
    setContextMenuPolicy(Qt::NoContextMenu);
    setAcceptDrops(true);
    setFocusProxy(m_canvas);
    resize(QSize(1440, 860).boundedTo(screen()->availableSize() - QSize(0, 40)));

    connect(m_files, &FileMenu::nameChanged, this, &MainWindow::showTitle);
    connect(&workspace.document.history(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    connect(&workspace.document, &Document::refused, this,
            [this](const QString& text) { m_notices->say(text); });
    connect(&workspace.document, &Document::replaced, this, [this] { m_frameWarnings.clear(); });
    connect(&workspace.live, &LiveFrame::changed, this, &MainWindow::showFrameProblems);
    connect(&m_outside, &OutsideWatch::counted, this, [this](const QString& note, const QString& before) {
        if (!note.isEmpty() || m_notices->text() == before)
            m_notices->say(note);
    });
    showTitle();
    m_tools.choose("brush");
}

/// QWidget's destructor takes the focus from the children, whose signals must not reach this by then.
MainWindow::~MainWindow()
{
    for (const QObject* sender : std::initializer_list<const QObject*>{
             m_canvas, &m_workspace.document, &m_workspace.document.history(), &m_workspace.live})
        disconnect(sender, nullptr, this, nullptr);
}

void MainWindow::buildMenus(const QList<QAction*>& playback, const QList<QAction*>& spaceActions)
{
    auto* edit = new EditMenu(m_workspace, this);
    connect(edit, &EditMenu::failed, this, [this](const QString& text) { m_notices->say(text); });
    connect(edit, &EditMenu::textPasted, this, &MainWindow::takeText);
    connect(m_files, &FileMenu::objectsArrived, edit,
            [edit](const Scene& objects) { edit->insert(tr("Paste Rows"), objects); });
    menuBar()->addMenu(m_files);
    menuBar()->addMenu(edit);
    menuBar()->addMenu(Menus::view(*m_canvas, m_workspace.viewpoint, spaceActions, this));
    menuBar()->addMenu(tr("&Tools"))->addActions(m_tools.actions());
    menuBar()->addMenu(Menus::grid(m_workspace, this));
    menuBar()->addMenu(tr("&Playback"))->addActions(playback);
    menuBar()->addMenu(Menus::help(this));
}

void MainWindow::buildStatusBar()
{
    QLabel* hint = quietLabel();
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(hint, 1);
    statusBar()->addPermanentWidget(m_status);
    connect(&m_tools, &ToolBox::hintChanged, hint, &QLabel::setText);
    connect(m_canvas, &Canvas::moved, this, &MainWindow::showStatus);
    connect(&m_workspace.live, &LiveFrame::changed, this, &MainWindow::showStatus);
    connect(&m_workspace.live, &LiveFrame::fellBehind, this, &MainWindow::showStatus);
    const auto say = [this](const QString& text) { statusBar()->showMessage(text, 6000); };
    connect(&m_tools, &ToolBox::remarked, this, say);
    connect(m_files, &FileMenu::wrote, this, say);
}

void MainWindow::showTitle()
{
    setWindowTitle(tr("%1[*] - gridtune").arg(QString(m_files->name()).replace("[*]", "[*][*]")));
    setWindowModified(m_workspace.document.isModified());
}

void MainWindow::showFrameProblems()
{
    const ShownFrame& shown = *m_workspace.live.shown();
    m_frameProblem->say(shown.problem ? tr("The grid cannot run in %1.").arg(messageOf(*shown.problem))
                                      : QString());
    for (const std::string& warning : shown.result.warnings) {
        if (std::ranges::count(m_frameWarnings, warning) == 0)
            m_notices->say(
                tr("Warning: %1.").arg(QString::fromStdString(m_frameWarnings.emplace_back(warning))));
    }
}

void MainWindow::showStatus()
{
    const std::size_t objects = m_workspace.live.shown()->result.frame.bodies.size();
    const ViewTransform& view = m_canvas->view();
    QStringList parts{objects == 1 ? tr("1 object") : tr("%1 objects").arg(countText(objects)),
                      tr("zoom %1%").arg(roughText(100 * view.zoomFactor()))};
    if (const auto at = m_canvas->hover(); at && !view.isSliceEdgeOn()) {
        QStringList place;
        for (int axis = 0; axis < m_workspace.document.scene().dimensions(); ++axis)
            place.append(
                QStringLiteral("%1 %2").arg(axisNames[axis]).arg((*at)[axis], 0, 'f', view.decimals()));
        parts.prepend(place.join(", "));
    }
    if (m_workspace.live.isLate())
        parts.prepend(tr("Working..."));
    m_status->setText(parts.join(QStringLiteral("      ")));
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files->confirmDiscard());
}

void MainWindow::takeText(const QString& text)
{
    if (!m_files->openRows(text))
        m_notices->say(tr("That text holds neither copied objects nor rows with an x and a y."));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    const QMimeData& data = *event->mimeData();
    event->setAccepted(data.hasUrls() ? !droppedFile(*event).isEmpty() : data.hasText());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // Dragging may move the text out of its source, and this takes a copy.
    event->setDropAction(Qt::CopyAction);
    const auto take = [this, path = droppedFile(*event), text = event->mimeData()->text()] {
        if (path.isEmpty())
            takeText(text);
        else
            m_files->open({path});
    };
    // Opening may ask a question, and the file manager waits until the drop returns.
    QMetaObject::invokeMethod(this, take, Qt::QueuedConnection);
}

} // namespace gridtune::ui
