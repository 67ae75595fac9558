#include "ui/panels/side_panel.hpp"

#include "ui/panels/grid_section.hpp"
#include "ui/panels/heat_map.hpp"
#include "ui/panels/inspector.hpp"
#include "ui/panels/layers_panel.hpp"
#include "ui/panels/tune_section.hpp"
#include "ui/panels/verdict_card.hpp"
#include "ui/panels/work_section.hpp"
#include "ui/theme/widgets.hpp"

#include <QScrollArea>
#include <QTabBar>
#include <QVBoxLayout>

namespace gridtune::ui {
namespace {

QFrame* rule()
{
    auto* line = new QFrame;
    setRole(line, "rule");
    return line;
}

QWidget* tuningPage(Workspace& workspace, QAction* exportAction)
{
    auto* work = new WorkSection(workspace);
    work->layout()->addWidget(new VerdictCard(workspace));

    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(new GridSection(workspace));
    layout->addWidget(rule());
    layout->addWidget(new TuneSection(workspace, exportAction));
    layout->addWidget(rule());
    layout->addWidget(work);
    layout->addStretch();
    return page;
}

} // namespace

SidePanel::SidePanel(Workspace& workspace, QAction* exportAction)
{
    setAccessibleName(tr("Panels"));
    tabBar()->setDrawBase(false);
    keepRoomFor(this, QString(40, u'0'));
    addPage(tuningPage(workspace, exportAction), tr("Tuning"));
    addPage(new LayersPanel(workspace), tr("Layers"));
    addPage(new Inspector(workspace), tr("Inspector"));
    followFont(findChild<HeatMap*>(), [this] { fitHeatMap(); });
}

int SidePanel::usualWidth() const
{
    return fontMetrics().horizontalAdvance(QChar(u'0')) * 43;
}

void SidePanel::resizeEvent(QResizeEvent* event)
{
    fitHeatMap();
    QTabWidget::resizeEvent(event);
}

void SidePanel::fitHeatMap()
{
    constexpr int linesOfTheRest = 42;
    findChild<HeatMap*>()->fitInto(height() - linesOfTheRest * fontMetrics().lineSpacing());
}

void SidePanel::addPage(QWidget* page, const QString& title)
{
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(page);
    addTab(scroller, title);
}

} // namespace gridtune::ui
