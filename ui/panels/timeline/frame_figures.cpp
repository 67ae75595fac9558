#include "ui/panels/timeline/frame_figures.hpp"

#include "core/tuning/wording.hpp"
#include "ui/panels/tune/target_box.hpp"
#include "ui/theme/widgets.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace gridtune::ui {

FrameFigures::FrameFigures(Workspace& workspace)
    : m_workspace(workspace),
      m_cost(headingLabel()),
      m_pin(linkButton({})),
      m_pinNote(noteLabel()),
      m_structure(noteLabel()),
      m_queries(noteLabel())
{
    m_cost->setObjectName("frameCost");
    m_cost->setToolTip(tr("Keeping the structure up to date and searching it, without the exact tests"));
    m_pin->setObjectName("pin");
    m_pin->setToolTip(tr("Keep this implementation and setting, to see how others differ from it"));
    m_pinNote->setObjectName("pinNote");
    m_structure->setObjectName("treeCounts");
    m_structure->setToolTip(
        tr("An object that touches more than two cells along an axis is too large to count toward a split"));
    m_queries->setObjectName("queryCounts");
    for (QLabel* note : {m_pinNote, m_structure, m_queries}) {
        note->setAlignment(Qt::AlignTop);
        makeSmall(note);
    }
    keepLinesFor(m_structure, 2);
    keepRoomFor(this, QString(34, u'0'));
    // Its figures change with every frame, and its width must not.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 8, 14, 4);
    layout->setSpacing(2);
    auto* top = new QHBoxLayout;
    layout->addLayout(top);
    top->addWidget(m_cost, 1);
    top->addWidget(m_pin);
    layout->addWidget(m_pinNote);
    layout->addWidget(m_counts = makeCounts());
    layout->addStretch();

    connect(m_pin, &QPushButton::clicked, this, &FrameFigures::togglePin);
    connect(&workspace.live, &LiveFrame::changed, this, &FrameFigures::showCounts);
    connect(&workspace.frameTimer, &FrameTimer::changed, this, &FrameFigures::showCost);
    connect(&workspace.code, &Tuner::changed, this, &FrameFigures::showCost);
    connect(&workspace.document, &Document::sceneChanged, this, &FrameFigures::showScene);
    connect(&workspace.document, &Document::replaced, m_queries, &QWidget::hide);
    m_queries->hide();
    showScene();
}

QWidget* FrameFigures::makeCounts()
{
    auto* counts = new QWidget;
    auto* layout = new QVBoxLayout(counts);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(2);
    auto* grid = new QGridLayout;
    layout->addLayout(grid);
    m_funnel.emplace(*grid, 0);
    grid->setVerticalSpacing(1);
    QLabel* scale = quietLabel(tr("log scale"));
    makeSmall(scale);
    auto* foot = new QHBoxLayout;
    layout->addLayout(foot);
    foot->addWidget(m_structure, 1);
    foot->addWidget(scale, 0, Qt::AlignTop);
    layout->addWidget(m_queries);
    return counts;
}

void FrameFigures::togglePin()
{
    Draft draft = m_workspace.document.draft();
    const bool isPinned = draft.scene.comparison.has_value();
    if (isPinned)
        draft.scene.comparison.reset();
    else
        draft.scene.comparison = {.pinned = draft.scene.grid, .isSideBySide = false};
    m_workspace.document.applyOrReport(isPinned ? tr("Unpin Setting") : tr("Pin Setting"), std::move(draft));
}

void FrameFigures::showScene()
{
    const Scene& scene = m_workspace.document.scene();
    m_pin->setText(scene.comparison ? tr("Unpin") : tr("Pin setting"));
    m_pinNote->setVisible(scene.comparison.has_value());
    m_funnel->showStages(scene.volume, scene.comparison.has_value());
    // Side by side, each half has its own.
    m_counts->setHidden(scene.isSideBySide());
}

void FrameFigures::showCost()
{
    const ShownFrame& shown = *m_workspace.live.shown();
    QString subject = shown.isPreview() ? tr("Preview") : tr("This frame");
    if (m_workspace.code.isActive())
        subject = tr("Built-in");
    const std::optional<double> cost = m_workspace.frameTimer.costOf(shown);
    m_cost->setText(
        cost && !shown.result.frame.bodies.empty()
            ? tr("%1: %2").arg(subject, toText(millisecondsText(*cost, kindOf(shown.choice).isTimed())))
            : subject);
    if (shown.pinned)
        m_pinNote->setText(comparisonWithPin(shown));
}

QString FrameFigures::comparisonWithPin(const ShownFrame& shown) const
{
    const TargetKind& kind = kindOf(shown.pinned->choice);
    const QString pin = choiceText(shown.pinned->choice);
    const std::optional<double> own = m_workspace.frameTimer.costOf(shown);
    const std::optional<double> other = m_workspace.frameTimer.costOf(*shown.pinned);
    if (own.value_or(0) <= 0 || other.value_or(0) <= 0)
        return tr("Against %1").arg(pin);
    const QString cost = toText(millisecondsText(*other, kind.isTimed()));
    // A ratio between two languages, or between a time and an estimate, would say nothing of the structures.
    if (kind.runtime != kindOf(shown.choice).runtime)
        return tr("Against %1: %2").arg(pin, cost);
    const double ratio = std::max(*own, *other) / std::min(*own, *other);
    if (ratio < 1.05)
        return tr("As fast as %1").arg(pin);
    return (*own < *other ? tr("%1× faster than %2: %3") : tr("%1× slower than %2: %3"))
        .arg(toText(ratioText(ratio)), pin, cost);
}

void FrameFigures::showCounts()
{
    const ShownFrame& shown = *m_workspace.live.shown();
    m_funnel->showCounts(shown.problem ? nullptr : &shown.result.counts, shown.pinnedCounts());
    m_structure->setText(structureText(shown));
    m_queries->setText(queriesText(shown));
    // It then stays, so that the canvas does not jump at a frame with no queries.
    if (shown.result.counts.queries > 0)
        m_queries->setVisible(!m_funnel->isAboutQueries());
}

QString FrameFigures::amount(std::uint64_t value, std::uint64_t pinned, const QString& one,
                             const QString& many) const
{
    const QString text = value == 1 ? one : many.arg(countText(value));
    return m_workspace.live.shown()->pinnedCounts() ? tr("%1 (%2)").arg(text, differenceText(value, pinned))
                                                    : text;
}

QString FrameFigures::structureText(const ShownFrame& shown) const
{
    const FrameResult& result = shown.result;
    if (shown.problem)
        return tr("There are no cells for this frame.");
    if (result.frame.bodies.empty())
        return tr("Paint objects to see how much work the broadphase saves.");
    const Structure structure = kindOf(shown.choice).structure;
    if (structure == Structure::List)
        return tr("No cells: every pair is a candidate");

    const FrameCounts& counts = result.counts;
    const FrameCounts& pinned = shown.pinnedCounts() ? *shown.pinnedCounts() : counts;
    QString cells = tr("%1 with %2")
                        .arg(amount(counts.cells, pinned.cells, tr("1 cell"), tr("%1 cells")),
                             amount(counts.entries, pinned.entries, tr("1 entry"), tr("%1 entries")));
    if (structure != Structure::Tree)
        return cells;
    QString changes =
        tr("Depth %1 · %2 split · %3 merged")
            .arg(counts.depth)
            .arg(countText(result.changes.splits.size()), countText(result.changes.merges.size()));
    if (counts.tooLarge > 0)
        changes += tr(" · %1 too large").arg(countText(counts.tooLarge));
    return cells + '\n' + changes;
}

QString FrameFigures::queriesText(const ShownFrame& shown) const
{
    const FrameCounts& counts = shown.result.counts;
    if (counts.queries == 0)
        return tr("No queries");
    const FrameCounts& pinned = shown.pinnedCounts() ? *shown.pinnedCounts() : counts;
    return tr("%1: %2, %3")
        .arg(counts.queries == 1 ? tr("1 query") : tr("%1 queries").arg(countText(counts.queries)),
             amount(counts.queryTests, pinned.queryTests, tr("1 candidate"), tr("%1 candidates")),
             amount(counts.queryHits, pinned.queryHits, tr("1 result"), tr("%1 results")));
}

} // namespace gridtune::ui
