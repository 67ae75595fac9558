#include "ui/panels/tune/tuning_page.hpp"

#include "ui/panels/tune/all_settings_section.hpp"
#include "ui/panels/tune/heat_map.hpp"
#include "ui/panels/tune/implementation_section.hpp"
#include "ui/panels/tune/recommendation_section.hpp"
#include "ui/panels/tune/target_question.hpp"
#include "ui/panels/tune/verdict_card.hpp"
#include "ui/theme/widgets.hpp"

#include <QEvent>
#include <QScrollArea>
#include <QVBoxLayout>

namespace gridtune::ui {
namespace {

QWidget* sections(Workspace& workspace, QAction* exportAction)
{
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(new ImplementationSection(workspace));
    layout->addWidget(new RecommendationSection(workspace, exportAction));
    layout->addWidget(new AllSettingsSection(workspace));
    layout->addStretch(1);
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
    QScrollArea* question = scrollerFor(new TargetQuestion(workspace.document));
    layout->addWidget(m_scroller, 1);
    layout->addWidget(question, 1);
    layout->addLayout(foot);
    foot->addWidget(new VerdictCard(workspace));
    question->hide();
    connect(&workspace.document, &Document::sceneChanged, this, [this, question, &workspace] {
        const bool asks = lacksTarget(workspace.document.scene());
        m_scroller->setHidden(asks);
        question->setVisible(asks);
    });
    m_scroller->installEventFilter(this);
    m_scroller->widget()->installEventFilter(this);
}

/// The map does not change its size under the pointer, where a click would then choose another setting.
bool TuningPage::eventFilter(QObject* watched, QEvent* event)
{
    if ((watched == m_scroller && event->type() == QEvent::Resize) ||
        (event->type() == QEvent::LayoutRequest && !m_map->underMouse() && !m_map->isHidden()))
        m_map->fitInto(roomForMap());
    return false;
}

int TuningPage::roomForMap() const
{
    const QLayout& page = *m_scroller->widget()->layout();
    const int needed =
        page.hasHeightForWidth() ? page.heightForWidth(m_scroller->width()) : page.minimumSize().height();
    return m_scroller->height() - needed + m_map->height();
}

} // namespace gridtune::ui
