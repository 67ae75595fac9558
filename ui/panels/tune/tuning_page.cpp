#include "ui/panels/tune/tuning_page.hpp"

#include "ui/panels/tune/all_settings_section.hpp"
#include "ui/panels/tune/code_section.hpp"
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

QWidget* sections(Workspace& workspace, const TuningActions& actions)
{
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    auto* builtIn = new ImplementationSection(workspace);
    auto* own = new CodeSection(workspace, *builtIn);
    layout->addWidget(builtIn);
    layout->addWidget(own);
    own->hide();
    QObject::connect(&workspace.code, &Tuner::changed, page, [builtIn, own, &code = workspace.code] {
        builtIn->setHidden(code.isActive());
        own->setVisible(code.isActive());
    });
    layout->addWidget(new RecommendationSection(workspace, actions));
    layout->addWidget(new AllSettingsSection(workspace));
    layout->addStretch(1);
    return page;
}

} // namespace

TuningPage::TuningPage(Workspace& workspace, const TuningActions& actions)
    : m_scroller(scrollerFor(sections(workspace, actions))), m_map(m_scroller->findChild<HeatMap*>())
{
    setObjectName("tuningPage");
    auto* foot = new QVBoxLayout;
    foot->setContentsMargins(8, 0, 8, 6);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    QScrollArea* question = scrollerFor(new TargetQuestion(workspace.document, actions.timeCode));
    layout->addWidget(m_scroller, 1);
    layout->addWidget(question, 1);
    layout->addLayout(foot);
    foot->addWidget(new VerdictCard(workspace));
    question->hide();
    const auto choosePage = [this, question, &workspace] {
        const bool asks = lacksTarget(workspace.document.scene()) && !workspace.code.isActive();
        m_scroller->setHidden(asks);
        question->setVisible(asks);
    };
    connect(&workspace.document, &Document::sceneChanged, this, choosePage);
    connect(&workspace.code, &Tuner::changed, this, choosePage);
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
