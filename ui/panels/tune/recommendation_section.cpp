#include "ui/panels/tune/recommendation_section.hpp"

#include "core/tuning/wording.hpp"
#include "ui/panels/tune/option_list.hpp"
#include "ui/panels/tune/scene_table.hpp"
#include "ui/theme/widgets.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace gridtune::ui {
namespace {

/// The tuner gives an error a file only if there are several scenes.
Error withSceneName(Error error)
{
    if (!error.file.empty())
        error.place = RecommendationSection::tr("in %1").arg(toText(error.file)).toStdString() +
                      (error.place.empty() ? "" : ", " + error.place);
    return error;
}

} // namespace

RecommendationSection::RecommendationSection(Workspace& workspace, const TuningActions& actions)
    : m_workspace(workspace),
      m_control(linkButton({})),
      m_source(quietLabel()),
      m_options(new OptionList),
      m_headline(plainLabel()),
      m_scenes(new SceneTable(workspace)),
      m_apply(new QPushButton(tr("Apply"))),
      m_export(new QPushButton(tr("Export..."))),
      m_notes(noteLabel())
{
    m_control->setObjectName("sweepControl");
    m_source->setObjectName("recommendationSource");
    m_source->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_notes->setObjectName("recommendationNotes");
    m_notes->setAlignment(Qt::AlignTop);
    makeSmall(m_source);
    makeSmall(m_notes);
    QVBoxLayout* layout = sectionLayout(this, tr("Recommendation"), makeLinks(actions.addScenes));
    layout->setContentsMargins(layout->contentsMargins() - QMargins(0, 2, 0, 2));
    layout->addWidget(m_source);
    layout->addWidget(makeCard());
    layout->addLayout(makeButtons(actions));
    layout->addWidget(m_scenes);
    layout->addWidget(m_notes);

    connect(m_control, &QPushButton::clicked, this, [&workspace] {
        Tuner& tuner = workspace.activeTuner();
        tuner.state() == Tuner::State::Working ? tuner.cancel() : tuner.restart();
    });
    connect(m_options, &OptionList::picked, this, &RecommendationSection::preview);
    workspace.watchTuning(this, [this] { refresh(); });
    connect(&workspace.otherScenes, &OtherScenes::changed, this, &RecommendationSection::refresh);
    refresh();
}

QWidget* RecommendationSection::makeLinks(QAction* addScenes)
{
    QPushButton* add = linkButton(tr("+ Scenes"));
    add->setAccessibleName(tr("Add scenes to the tuning"));
    add->setObjectName("addScenes");
    add->setToolTip(addScenes->toolTip());
    connect(add, &QPushButton::clicked, addScenes, &QAction::trigger);
    auto* links = new QWidget;
    auto* row = new QHBoxLayout(links);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(add);
    row->addStretch();
    row->addWidget(m_control);
    // The first link stays in its place when the second changes its text.
    keepRoomFor(links, add->text() + "   " + tr("Tune again"));
    return links;
}

/// It is always as high as a full list, so that Apply stays in its place. The headline takes the spare rows.
QWidget* RecommendationSection::makeCard()
{
    constexpr int margin = 2;
    auto* card = new QFrame;
    setRole(card, "card");
    m_headline->setObjectName("headline");
    m_headline->setWordWrap(true);
    m_headline->setContentsMargins(8, 0, 8, 0);
    m_headline->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(0);
    layout->addWidget(m_options);
    layout->addWidget(m_headline, 1);
    layout->addStretch();
    followFont(m_options, [this, card] {
        card->setFixedHeight(OptionList::mostRows * m_options->rowHeight() + 2 * margin + 2);
    });
    return card;
}

QHBoxLayout* RecommendationSection::makeButtons(const TuningActions& actions)
{
    m_apply->setObjectName("applyButton");
    m_apply->setFocusPolicy(Qt::TabFocus);
    setRole(m_apply, "primary");
    connect(m_apply, &QPushButton::clicked, this,
            [this] { m_workspace.activeTuner().apply(TuningOption(*selected())); });
    m_export->setObjectName("exportButton");
    m_export->setToolTip(actions.exportFile->toolTip());
    connect(m_export, &QPushButton::clicked, this, [this, actions] {
        if (const TuningOption* option = selected(); option && option->kind == OptionKind::DropIn)
            actions.exportDropIn(kindOf(option->choice));
        else
            actions.exportFile->trigger();
    });
    QPushButton* timeCode = linkButton(tr("Time my code..."));
    timeCode->setObjectName("timeCode");
    timeCode->setToolTip(actions.timeCode->toolTip());
    connect(timeCode, &QPushButton::clicked, actions.timeCode, &QAction::trigger);

    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(m_apply);
    row->addWidget(m_export);
    row->addStretch();
    row->addWidget(timeCode);
    return row;
}

const TuningOption* RecommendationSection::selected() const
{
    const Tuner& tuner = m_workspace.activeTuner();
    const int row = m_options->currentRow();
    return tuner.state() == Tuner::State::Done && row > 0 ? &tuner.tuning()->recommendation.options[row - 1]
                                                          : nullptr;
}

/// A drop-in is a file, so it is taken by exporting it.
void RecommendationSection::showButtons()
{
    const TuningOption* option = selected();
    const bool isDropIn = option && option->kind == OptionKind::DropIn;
    m_apply->setEnabled(option && !isDropIn);
    m_apply->setToolTip(isDropIn ? tr("A drop-in is a file for your game. Export writes it.")
                                 : tr("Take the selected option"));
    setRole(m_export, isDropIn ? "primary" : "");
    m_scenes->showCosts(option);
}

void RecommendationSection::preview()
{
    const TuningOption* option = selected();
    showButtons();
    m_workspace.live.setPreview(option ? m_workspace.activeTuner().previewOf(*option) : std::nullopt);
}

/// The other tabs speak of the scene's own setting.
void RecommendationSection::hideEvent(QHideEvent* /*event*/)
{
    m_workspace.live.setPreview({});
}

QString RecommendationSection::source() const
{
    const Tuner& tuner = m_workspace.activeTuner();
    const bool isCode = m_workspace.code.isActive();
    QString target =
        isCode ? tr("Your code") : tr("For %1").arg(toText(kindOf(m_workspace.document.scene().grid).name));
    if (tuner.state() == Tuner::State::Working && isCode && tuner.progress().share == 0)
        return tr("%1 · Starting").arg(target);
    if (tuner.state() == Tuner::State::Working)
        return tr("%1 · %2").arg(target, toText(progressText(tuner.progress())));
    if (tuner.state() == Tuner::State::Done)
        return tr("%1 · %2").arg(target, toText(sourceOf(tuner.tuning()->sweep)));
    return target;
}

QString RecommendationSection::headline() const
{
    const Tuner& tuner = m_workspace.activeTuner();
    const CodeTuner& code = m_workspace.code;
    switch (tuner.state()) {
    case Tuner::State::Empty:
    case Tuner::State::Unnamed:
        return tr("Nothing to tune yet. Paint some objects, or open a recording of your game.");
    case Tuner::State::Working:
        if (m_workspace.otherScenes.isLoading())
            return tr("Reading the other scenes...");
        return tuner.isStale() ? tr("Trying every setting...") : tr("Looking at your setting...");
    case Tuner::State::Cancelled:
        return code.isActive() ? tr("Your code is stopped.")
                               : tr("Tuning is stopped. The next edit starts it again.");
    case Tuner::State::Outdated:
        return code.hasFileChanged() ? tr("The adapter has changed. Run it again for new figures.")
                                     : tr("The scene has changed. Run your code again for new figures.");
    case Tuner::State::Failed:
        return code.isActive() ? tr("Your code failed. Its error is above the canvas.")
                               : tr("This scene cannot be tuned.");
    case Tuner::State::Done:
        break;
    }
    return toText(headlineOf(*tuner.tuning()));
}

void RecommendationSection::showNotes()
{
    const Tuner& tuner = m_workspace.activeTuner();
    QStringList notes;
    if (tuner.state() == Tuner::State::Failed && !m_workspace.code.isActive())
        notes.append(sentenceOf(withSceneName(tuner.problem())));
    if (tuner.state() == Tuner::State::Done)
        std::ranges::transform(notesOn(*tuner.tuning()), std::back_inserter(notes), toText);
    for (const std::string& warning : m_workspace.code.warnings())
        notes.append(sentenceOf({warning}));
    // While the next notes are on their way, their room is kept, so that the heat map does not jump.
    const bool keepsRoom = tuner.state() == Tuner::State::Working && m_notes->isVisible();
    m_notes->setMinimumHeight(keepsRoom ? m_notes->height() : 0);
    m_notes->setText(notes.join(' '));
    m_notes->setVisible(keepsRoom || !notes.empty());
}

void RecommendationSection::refresh()
{
    const Tuner& tuner = m_workspace.activeTuner();
    const bool isDone = tuner.state() == Tuner::State::Done;
    const bool isWorking = tuner.state() == Tuner::State::Working;
    m_workspace.live.setPreview({});
    if (isDone)
        m_options->showOptions(*tuner.tuning());
    // The last rows stay, faded, until the next ones come.
    const bool hasRows = isDone || (isWorking && tuner.tuning() && !m_options->isHidden());
    m_options->setVisible(hasRows);
    m_options->setEnabled(isDone);
    m_headline->setText(headline());
    m_headline->setVisible(!hasRows || m_options->count() <= OptionList::mostRows / 2);
    m_options->setAccessibleDescription(m_headline->text());
    m_source->setText(source());
    m_source->setToolTip(
        isDone ? tr("The costs are those of %1.").arg(toText(framesOf(tuner.tuning()->sweep))) : QString());
    showButtons();
    const QString again = m_workspace.code.isActive() ? tr("Run again") : tr("Tune again");
    m_control->setText(isWorking ? tr("Cancel") : again);
    m_control->setEnabled(tuner.state() != Tuner::State::Empty);
    showNotes();
}

} // namespace gridtune::ui
