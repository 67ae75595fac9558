#include "ui/panels/tune/tune_section.hpp"

#include "core/tuning/wording.hpp"
#include "ui/panels/tune/heat_map.hpp"
#include "ui/panels/tune/setting_scale.hpp"
#include "ui/theme/widgets.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace gridtune::ui {

TuneSection::TuneSection(Workspace& workspace, QAction* exportAction)
    : m_workspace(workspace),
      m_options(linkButton({})),
      m_headline(headingLabel()),
      m_notes(noteLabel()),
      m_apply(new QPushButton(tr("Apply"))),
      m_control(linkButton({}))
{
    auto* menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillOptions(*menu); });
    m_options->setMenu(menu);
    m_options->setAccessibleName(tr("Tuning options"));
    m_options->setToolTip(tr("The frame that a cost stands for, and how many collisions may be lost"));
    auto* map = new HeatMap(workspace);
    m_headline->setObjectName("advice");
    m_headline->setWordWrap(true);
    m_notes->setObjectName("adviceNotes");

    QVBoxLayout* layout = sectionLayout(this, tr("Tune"), m_options);
    layout->addWidget(map);

    auto* text = new QVBoxLayout;
    text->setSpacing(2);
    text->addWidget(m_headline);
    text->addWidget(m_notes);
    layout->addLayout(text);
    layout->addLayout(buttons(exportAction));

    connect(map, &HeatMap::chosen, this,
            [&workspace](Setting setting) { applySetting(workspace.document, setting); });
    connect(&workspace.tuner, &Tuner::changed, this, &TuneSection::refresh);
    refresh();
}

QHBoxLayout* TuneSection::buttons(QAction* exportAction)
{
    Tuner& tuner = m_workspace.tuner;
    m_apply->setObjectName("applyButton");
    m_apply->setToolTip(tr("Take the advised setting"));
    m_apply->setFocusPolicy(Qt::TabFocus);
    setRole(m_apply, "primary");
    connect(m_apply, &QPushButton::clicked, this, [this, &tuner] {
        applySetting(m_workspace.document, tuner.tuning()->advice.recommended.setting);
    });
    auto* exportButton = new QPushButton(tr("Export..."));
    exportButton->setObjectName("exportButton");
    exportButton->setToolTip(exportAction->toolTip());
    connect(exportButton, &QPushButton::clicked, exportAction, &QAction::trigger);
    m_control->setObjectName("sweepControl");
    connect(m_control, &QPushButton::clicked, this,
            [&tuner] { tuner.state() == Tuner::State::Working ? tuner.cancel() : tuner.restart(); });

    auto* row = new QHBoxLayout;
    row->addWidget(m_apply);
    row->addWidget(exportButton);
    row->addStretch();
    row->addWidget(m_control);
    return row;
}

void TuneSection::fillOptions(QMenu& menu)
{
    Tuner& tuner = m_workspace.tuner;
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
    offer(tr("Lose no collisions"), &TuneOptions::maxMissed, 0.0);
    for (const double percent : {0.1, 1.0, 5.0, 20.0})
        offer(tr("Lose up to %1%").arg(percent), &TuneOptions::maxMissed, percent);
}

/// The headline and the notes.
std::pair<QString, QString> TuneSection::words() const
{
    const Tuner& tuner = m_workspace.tuner;
    switch (tuner.state()) {
    case Tuner::State::Empty:
        return {tr("Nothing to tune yet."), tr("Each setting's cost appears here.")};
    case Tuner::State::Working:
        return {tuner.isStale() ? tr("Trying every setting...") : tr("Looking at your setting..."),
                toText(progressText(tuner.progress()))};
    case Tuner::State::Cancelled:
        return {tr("Tuning is stopped."), tr("The next edit starts it again.")};
    case Tuner::State::Failed:
        return {tr("This scene cannot be tuned."), messageOf(tuner.problem())};
    case Tuner::State::Done:
        break;
    }
    const auto& [sweep, advice] = *tuner.tuning();
    QStringList notes;
    for (const std::string& note : notesOn(sweep, advice))
        notes.append(toText(note));
    return {toText(headlineOf(sweep, advice)), notes.join(' ')};
}

void TuneSection::refresh()
{
    const Tuner& tuner = m_workspace.tuner;
    const TuneOptions& options = tuner.options();
    const bool isMean = options.objective == Objective::Mean;
    if (options.maxMissed == 0)
        m_options->setText(isMean ? tr("Mean frame") : tr("95th percentile frame"));
    else
        m_options->setText(
            (isMean ? tr("Mean frame, %1% loss") : tr("95th percentile, %1% loss")).arg(options.maxMissed));

    const bool isDone = tuner.state() == Tuner::State::Done;
    const auto [headline, notes] = words();
    // While the next advice is on its way, the panel keeps its height, so that nothing below it jumps.
    for (QLabel* label : {m_headline, m_notes})
        label->setMinimumHeight(tuner.state() == Tuner::State::Working && isVisible() ? label->height() : 0);
    m_headline->setText(headline);
    m_notes->setText(notes);
    m_headline->setToolTip(isDone ? tr("Costs are %1.").arg(toText(methodOf(tuner.tuning()->sweep)))
                                  : QString());
    m_apply->setEnabled(isDone &&
                        tuner.tuning()->advice.recommended.setting != tuner.tuning()->advice.current.setting);
    m_control->setText(tuner.state() == Tuner::State::Working ? tr("Cancel") : tr("Tune again"));
    m_control->setVisible(tuner.state() != Tuner::State::Empty);
}

} // namespace gridtune::ui
