#include "ui/shell/main_window.hpp"

#include "ui/files/image_files.hpp"
#include "ui/panels/inspector/volume_section.hpp"
#include "ui/panels/side_panel.hpp"
#include "ui/panels/slice_bar.hpp"
#include "ui/panels/timeline/frame_figures.hpp"
#include "ui/panels/timeline/timeline.hpp"
#include "ui/panels/tune/code_bar.hpp"
#include "ui/panels/tune/preview_badge.hpp"
#include "ui/shell/edit_menu.hpp"
#include "ui/shell/file_menu.hpp"
#include "ui/shell/help_menu.hpp"
#include "ui/shell/lesson_menu.hpp"
#include "ui/shell/menus.hpp"
#include "ui/shell/status_bar.hpp"
#include "ui/teaching/code_caveat.hpp"
#include "ui/teaching/explain_panel.hpp"
#include "ui/teaching/lesson_bar.hpp"
#include "ui/teaching/lessons_panel.hpp"
#include "ui/theme/theme.hpp"
#include "ui/theme/widgets.hpp"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSplitter>
#include <QVBoxLayout>

namespace gridtune::ui {
namespace {

QString droppedFile(const QDropEvent& event)
{
    return event.mimeData()->urls().value(0).toLocalFile();
}

} // namespace

struct MainWindow::Parts {
    const LessonBar& lessonBar;
    const CompareView& canvases;
    const SliceBar& sliceBar;
    const Timeline& timeline;
    const ExplainPanel& why;
};

MainWindow::MainWindow(Workspace& workspace)
    : m_workspace(workspace),
      m_course(new Course(workspace, this)),
      m_canvas(new Canvas(workspace)),
      m_notices(new NoticeBar(true)),
      m_frameProblem(new NoticeBar(false)),
      m_diskNotices(new NoticeBar(true)),
      m_files(new SceneFiles(workspace, *m_course, *m_notices, *m_diskNotices, this)),
      m_status(new StatusBar(workspace, *m_canvas)),
      m_tools(workspace, *m_canvas, *this),
      m_outside(workspace.document)
{
    m_notices->setObjectName("notices");
    m_frameProblem->setObjectName("frameProblem");
    m_diskNotices->setObjectName("diskNotices");
    auto* fileMenu = new FileMenu(workspace, *m_files, *m_notices, this);
    buildMenus(*fileMenu, buildPanels(*fileMenu));
    connectTeaching();
    connectStatusBar();
    setWindowIcon(QIcon(":/icons/gridtune.svg"));
    setContextMenuPolicy(Qt::NoContextMenu);
    setAcceptDrops(true);
    resize(QSize(1440, 860).boundedTo(screen()->availableSize() - QSize(0, 40)));

    connect(&m_files->saver(), &Saver::fileChanged, this, &MainWindow::showTitle);
    connect(&workspace.document, &Document::historyChanged, this, &MainWindow::showTitle);
    const auto warn = [this](const QString& text) { m_notices->say(text); };
    connect(&workspace.document, &Document::refused, this, warn);
    connect(&workspace.document, &Document::replaced, this, [this] { m_frameWarnings.clear(); });
    connect(&workspace.live, &LiveFrame::changed, this, &MainWindow::showFrameProblems);
    connect(&workspace.inquiry, &Inquiry::failed, m_notices, warn);
    connect(&workspace.profiler, &Profiler::failed, m_notices, warn);
    connect(&m_outside, &OutsideWatch::failed, m_notices, warn);
    connect(&m_outside, &OutsideWatch::counted, this, [this](const QString& note, const QString& before) {
        if (!note.isEmpty() || m_notices->text() == before)
            m_notices->say(note, NoticeBar::Tone::Hint);
    });
    showTitle();
    m_tools.choose("brush");
}

/// QWidget's destructor takes the focus from the children, whose signals must not reach this by then.
MainWindow::~MainWindow()
{
    for (const QObject* sender : std::initializer_list<const QObject*>{
             &m_workspace.document, &m_workspace.live, &m_workspace.viewpoint, &m_workspace.inquiry, m_side})
        disconnect(sender, nullptr, this, nullptr);
    // It reads the canvas, which would otherwise go first.
    delete m_status;
}

QWidget* MainWindow::buildFoot(Timeline* timeline)
{
    auto* foot = new QWidget;
    auto* figures = new FrameFigures(m_workspace);
    auto* row = new QHBoxLayout(foot);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    row->addWidget(timeline, 3);
    row->addWidget(figures, 2);

    // Where room is short, a scene of one frame can do without its empty timeline, and a comparison
    // without figures that its halves repeat.
    const auto fit = [this, timeline, figures] {
        figures->setHidden(m_workspace.document.scene().isSideBySide() &&
                           m_workspace.viewpoint.isPresenting());
        timeline->setVisible(m_workspace.transport.frameCount() > 1 ||
                             !(m_course->lesson() || m_workspace.viewpoint.isPresenting()));
    };
    connect(&m_workspace.transport, &Transport::stateChanged, timeline, fit);
    connect(&m_workspace.viewpoint, &Viewpoint::changed, timeline, fit);
    connect(m_course, &Course::lessonChanged, timeline, fit);
    connect(&m_workspace.document, &Document::sceneChanged, timeline, fit);
    return foot;
}

MainWindow::Parts MainWindow::buildPanels(FileMenu& fileMenu)
{
    auto* stage = new QWidget;
    auto* lessonBar = new LessonBar(*m_course);
    auto* canvases = new CompareView(m_workspace, m_canvas);
    auto* sliceBar = new SliceBar(m_workspace, stage);
    auto* timeline = new Timeline(m_workspace);
    new PreviewBadge(m_workspace.live, m_canvas);
    auto* column = new QVBoxLayout(stage);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_diskNotices, m_notices, m_frameProblem, new CodeBar(m_workspace),
                                         lessonBar, canvases, sliceBar, buildFoot(timeline)})
        column->addWidget(part, part == canvases ? 1 : 0);

    connect(m_course, &Course::lessonChanged, sliceBar,
            [this, sliceBar] { sliceBar->setPageKeysTaken(m_course->lesson() != nullptr); });

    auto* why = new ExplainPanel(m_workspace.inquiry, new CodeCaveat(m_workspace));
    auto* lessons = new LessonsPanel(*m_course);
    connect(lessons, &LessonsPanel::chosen, m_files, &SceneFiles::openLesson);
    m_side = new SidePanel(m_workspace, fileMenu.tuningActions());
    m_side->addPage(why, tr("Explain"));
    m_side->addPage(lessons, tr("Lessons"));
    connect(&m_workspace.document, &Document::replaced, m_side, [this] {
        if (lacksTarget(m_workspace.document.scene()))
            showTab(Tab::Tune);
    });
    connect(&m_workspace.code, &CodeTuner::started, m_side, [this] { showTab(Tab::Tune); });

    m_splitter = new QSplitter;
    m_splitter->addWidget(stage);
    m_splitter->addWidget(m_side);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setHandleWidth(1);
    m_splitter->setStretchFactor(0, 1);
    m_splitter->setSizes({1, m_side->usualWidth()});
    setCentralWidget(m_splitter);
    return {*lessonBar, *canvases, *sliceBar, *timeline, *why};
}

void MainWindow::connectTeaching()
{
    // Otherwise every object that is drawn or moved would light up its cells.
    const auto watchSelection = [this] {
        m_workspace.inquiry.setFollowsSelection(m_course->lesson() ||
                                                m_workspace.viewpoint.showsSphereFits() ||
                                                m_side->currentIndex() == static_cast<int>(Tab::Explain));
    };
    connect(m_side, &QTabWidget::currentChanged, this, watchSelection);
    connect(m_course, &Course::lessonChanged, this, watchSelection);
    connect(&m_workspace.viewpoint, &Viewpoint::changed, this, watchSelection);
    connect(&m_workspace.viewpoint, &Viewpoint::changed, this, &MainWindow::present);
    connect(&m_workspace.inquiry, &Inquiry::asked, this, [this] {
        const Lesson* lesson = m_course->lesson();
        if (!lesson || tabOf(lesson->steps[m_course->step()].show) != Tab::Inspector)
            showTab(Tab::Explain);
    });
    connect(m_course, &Course::settingAside, this, [this] {
        const auto restore = [this, tool = m_tools.chosen(), tab = m_side->currentIndex()] {
            m_tools.choose(tool);
            m_side->setCurrentIndex(tab);
        };
        connect(m_course, &Course::cameBack, this, restore, Qt::SingleShotConnection);
    });
    connect(m_course, &Course::staged, this, [this](const Staging& staging) {
        if (const std::optional<Tab> tab = tabOf(staging))
            showTab(*tab);
        if (!staging.tool.empty())
            m_tools.choose(toText(toolOf(staging)));
    });
}

/// The tabs are in the order of `Tab`.
void MainWindow::showTab(Tab tab)
{
    m_side->setCurrentIndex(static_cast<int>(tab));
}

void MainWindow::present()
{
    if (m_isPresenting == m_workspace.viewpoint.isPresenting())
        return;
    m_isPresenting = !m_isPresenting;
    setLargeText(m_isPresenting);
    m_status->setHidden(m_isPresenting);
    const int side = m_isPresenting ? m_side->minimumWidth() : m_side->usualWidth();
    m_splitter->setSizes({m_splitter->width() - side, side});
}

void MainWindow::buildMenus(FileMenu& fileMenu, const Parts& parts)
{
    auto* edit = new EditMenu(m_workspace, this);
    connect(edit, &EditMenu::failed, this, [this](const QString& text) { m_notices->say(text); });
    connect(edit, &EditMenu::textPasted, this, &MainWindow::takeText);
    connect(m_files, &SceneFiles::objectsArrived, edit,
            [edit](const Scene& objects) { edit->insert(tr("Paste Rows"), objects); });
    auto* images = new ImageFiles(m_workspace, parts.canvases, [this] { return m_files->file(); }, this);
    fileMenu.addExports(images->actions());
    connect(m_side->findChild<VolumeSection*>(), &VolumeSection::exportWanted, images,
            &ImageFiles::exportVolumes);
    auto* lessons = new LessonMenu(*m_course, parts.lessonBar.actions(), this);
    connect(lessons, &LessonMenu::chosen, m_files, &SceneFiles::openLesson);
    connect(lessons, &LessonMenu::wrote, m_status, &StatusBar::remark);
    connect(images, &ImageFiles::wrote, m_status, &StatusBar::remark);
    connect(&fileMenu, &FileMenu::wrote, m_status, &StatusBar::remark);
    menuBar()->addMenu(&fileMenu);
    menuBar()->addMenu(edit);
    menuBar()->addMenu(Menus::view(*m_canvas, m_workspace.viewpoint, parts.sliceBar.actions(), this));
    menuBar()->addMenu(tr("&Tools"))->addActions(m_tools.actions());
    menuBar()->addMenu(Menus::grid(m_workspace,
                                   {fileMenu.tuningActions().addScenes, fileMenu.tuningActions().timeCode},
                                   parts.why.actions(), this));
    menuBar()->addMenu(tr("&Playback"))->addActions(parts.timeline.actions());
    menuBar()->addMenu(lessons);
    menuBar()->addMenu(new HelpMenu(this));
}

void MainWindow::connectStatusBar()
{
    setStatusBar(m_status);
    connect(&m_tools, &ToolBox::hintChanged, m_status, &StatusBar::setHint);
    connect(&m_tools, &ToolBox::remarked, m_status, &StatusBar::remark);
    connect(&m_files->reloader(), &Reloader::reloaded, m_status, &StatusBar::remark);
    connect(&m_files->saver(), &Saver::wrote, m_status, &StatusBar::remark);
}

void MainWindow::showTitle()
{
    setWindowTitle(tr("%1[*] - gridtune").arg(m_files->file().name.replace("[*]", "[*][*]")));
    setWindowModified(m_workspace.document.isModified());
}

void MainWindow::showFrameProblems()
{
    const ShownFrame& shown = *m_workspace.live.shown();
    m_frameProblem->say(shown.problem ? tr("The broadphase cannot run in %1.").arg(messageOf(*shown.problem))
                                      : QString());
    for (const std::string& warning : shown.result.warnings) {
        if (std::ranges::count(m_frameWarnings, warning) == 0)
            m_notices->say(
                tr("Warning: %1.").arg(QString::fromStdString(m_frameWarnings.emplace_back(warning))));
    }
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files->saver().confirmQuit());
    if (event->isAccepted())
        m_workspace.code.leave();
}

void MainWindow::takeText(const QString& text)
{
    if (!m_files->openRows(text))
        m_notices->say(tr("That text holds neither copied objects nor rows with an x and a y."));
}

/// A focus proxy would make Tab skip all that comes before the canvas.
void MainWindow::focusInEvent(QFocusEvent* /*event*/)
{
    m_canvas->setFocus();
}

/// Esc ends a preview, and clears the question and the selection, from any control that has no use for it.
void MainWindow::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Escape) {
        QMainWindow::keyPressEvent(event);
        return;
    }
    m_workspace.live.setPreview({});
    m_workspace.inquiry.ask({});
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
