#include "ui/panels/tune/tuning_page.hpp"

#include "ui/panels/timeline/work_section.hpp"
#include "ui/panels/tune/grid_section.hpp"
#include "ui/panels/tune/heat_map.hpp"
#include "ui/panels/tune/tune_section.hpp"
#include "ui/panels/tune/verdict_card.hpp"
#include "ui/theme/widgets.hpp"

#include <QEvent>
#include <QScrollArea>
#include <QVBoxLayout>

namespace gridtune::ui {
namespace {

QFrame* rule()
{
    auto* line = new QFrame;
    setRole(line, "rule");
    return line;
}

QWidget* sections(Workspace& workspace, QAction* exportAction)
{
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(new GridSection(workspace));
    layout->addWidget(rule());
    layout->addWidget(new TuneSection(workspace, exportAction));
    layout->addWidget(rule());
    layout->addWidget(new WorkSection(workspace));
    layout->addStretch();
    return page;
}

} // namespace

TuningPage::TuningPage(Workspace& workspace, QAction* exportAction)
    : m_scroller(scrollerFor(sections(workspace, exportAction))), m_map(m_scroller->findChild<HeatMap*>())
{
    setObjectName("tuningPage");
    auto* foot = new QVBoxLayout;
    foot->setContentsMargins(8, 0, 8, 6);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_scroller, 1);
    layout->addLayout(foot);
    foot->addWidget(new VerdictCard(workspace));
    m_scroller->installEventFilter(this);
    m_scroller->widget()->installEventFilter(this);
}

/// Text that comes and goes only ever shrinks the map, and never under the pointer, so that it does not jump.
bool TuningPage::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_scroller && event->type() == QEvent::Resize)
        m_map->fitInto(roomForMap());
    else if (event->type() == QEvent::LayoutRequest && !m_map->underMouse())
        m_map->fitInto(std::min(roomForMap(), m_map->height()));
    return false;
}

int TuningPage::roomForMap() const
{
    return m_scroller->height() - m_scroller->widget()->heightForWidth(m_scroller->width()) + m_map->height();
}

} // namespace gridtune::ui
