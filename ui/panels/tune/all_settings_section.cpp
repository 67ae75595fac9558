#include "ui/panels/tune/all_settings_section.hpp"

#include "ui/panels/tune/heat_map.hpp"
#include "ui/panels/tune/heat_map_painter.hpp"
#include "ui/theme/widgets.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace gridtune::ui {

AllSettingsSection::AllSettingsSection(Workspace& workspace)
    : m_workspace(workspace),
      m_options(linkButton({})),
      m_map(new HeatMap(workspace)),
      m_noAxes(noteLabel(HeatMapPainter::noAxesText()))
{
    auto* menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillOptions(*menu); });
    m_options->setMenu(menu);
    m_options->setAccessibleName(tr("Tuning options"));
    m_options->setToolTip(tr("The frame that a cost stands for, and how many collisions may be missed"));
    m_noAxes->setObjectName("noAxes");
    QVBoxLayout* layout = sectionLayout(this, tr("All settings"), m_options);
    layout->addWidget(m_map);
    layout->addWidget(m_noAxes);

    connect(m_map, &HeatMap::chosen, this,
            [&workspace](const Setting& values) { workspace.activeTuner().choose(values); });
    workspace.watchTuning(this, [this] { refresh(); });
    refresh();
}

void AllSettingsSection::fillOptions(QMenu& menu)
{
    Tuner& tuner = m_workspace.activeTuner();
    const auto offer = [&](const QString& text, auto member, auto value) {
        TuneOptions options = tuner.options();
        options.*member = value;
        QAction* action = menu.addAction(text, this, [&tuner, options] { tuner.setOptions(options); });
        action->setCheckable(true);
        action->setChecked(options == tuner.options());
    };
    menu.clear();
    offer(tr("Mean frame"), &TuneOptions::objective, Objective::Mean);
    offer(tr("95th percentile frame"), &TuneOptions::objective, Objective::P95);
    menu.addSeparator();
    offer(tr("Miss no collisions"), &TuneOptions::maxMissed, 0.0);
    for (const double percent : {0.1, 1.0, 5.0, 20.0})
        offer(tr("Miss up to %1%").arg(percent), &TuneOptions::maxMissed, percent);
}

void AllSettingsSection::refresh()
{
    const Tuner& tuner = m_workspace.activeTuner();
    const TuneOptions& options = tuner.options();
    const bool isMean = options.objective == Objective::Mean;
    if (options.maxMissed == 0)
        m_options->setText(isMean ? tr("Mean frame") : tr("95th percentile frame"));
    else
        m_options->setText((isMean ? tr("Mean, %1% missed") : tr("95th, %1% missed")).arg(options.maxMissed));
    // Until the user's code has been timed, its parameters may be unknown.
    const bool isUnknown = m_workspace.code.isActive() && tuner.parameters().empty() && !tuner.tuning();
    const bool hasAxes = isUnknown || std::ranges::any_of(tuner.parameters(), &Parameter::isSwept);
    m_map->setVisible(hasAxes);
    m_noAxes->setVisible(!hasAxes);
}

} // namespace gridtune::ui
