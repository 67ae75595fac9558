#include "ui/panels/side_panel.hpp"

#include "ui/panels/inspector/inspector.hpp"
#include "ui/panels/layers/layers_panel.hpp"
#include "ui/panels/tune/tuning_page.hpp"
#include "ui/theme/widgets.hpp"

#include <QScrollArea>
#include <QTabBar>

namespace gridtune::ui {

SidePanel::SidePanel(Workspace& workspace, const TuningActions& actions)
{
    setAccessibleName(tr("Panels"));
    tabBar()->setAccessibleName(accessibleName());
    tabBar()->setDrawBase(false);
    keepRoomFor(this, QString(40, u'0'));
    addTab(new TuningPage(workspace, actions), tr("Tune"));
    addPage(new LayersPanel(workspace), tr("Layers"));
    addPage(new Inspector(workspace), tr("Inspector"));
}

int SidePanel::usualWidth() const
{
    return fontMetrics().horizontalAdvance(QChar(u'0')) * 43;
}

void SidePanel::addPage(QWidget* page, const QString& title)
{
    addTab(scrollerFor(page), title);
}

} // namespace gridtune::ui
