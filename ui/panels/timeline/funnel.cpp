#include "ui/panels/timeline/funnel.hpp"

#include "ui/theme/widgets.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>

#include <cmath>
#include <utility>

namespace gridtune::ui {
namespace {

constexpr int barSteps = 1000;
constexpr std::size_t volumeStage = 3;

/// On a log scale, since each stage may be a thousandth of the one before.
int barLength(std::uint64_t count, std::uint64_t largest)
{
    return count == 0 ? 0
                      : static_cast<int>(barSteps * std::log1p(static_cast<double>(count)) /
                                         std::log1p(static_cast<double>(largest)));
}

std::array<std::uint64_t, 5> stagesOf(const FrameCounts& counts, bool isAboutQueries)
{
    if (isAboutQueries)
        return {counts.queries, counts.queryTests, counts.queryHits};
    return {counts.allPairs, counts.tests, counts.boxPairs, counts.volumePairs, counts.hits};
}

} // namespace

Funnel::Funnel(QGridLayout& grid, int firstRow)
{
    grid.setHorizontalSpacing(10);
    grid.setVerticalSpacing(2);
    grid.setColumnStretch(1, 1);
    for (int row = 0; row < std::ssize(m_stages); ++row) {
        const auto [label, bar, count, difference] =
            m_stages[row] = {quietLabel(), new QProgressBar, plainLabel(), quietLabel()};
        bar->setRange(0, barSteps);
        bar->setTextVisible(false);
        bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setRole(bar, "funnel");
        count->setObjectName(QStringLiteral("stage%1").arg(row));
        count->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        difference->setObjectName(QStringLiteral("difference%1").arg(row));
        difference->setAlignment(count->alignment());
        keepRoomFor(count, countText(8'888'888));
        keepRoomFor(difference, differenceText(88'888, 0));
        grid.addWidget(label, firstRow + row, 0);
        grid.addWidget(bar, firstRow + row, 1);
        grid.addWidget(count, firstRow + row, 2);
        grid.addWidget(difference, firstRow + row, 3);
    }
}

void Funnel::showStages(Volume volume, bool withDifferences)
{
    m_volume = volume;
    m_withDifferences = withDifferences;
    labelStages();
}

void Funnel::labelStages()
{
    using Labels = std::array<std::pair<QString, QString>, 5>;
    Labels labels{{
        {tr("All pairs"), tr("The candidates that there would be with no structure at all")},
        {tr("Candidates"), tr("The pairs whose AABBs the structure leaves to be compared")},
        {tr("AABB overlaps"), tr("Pairs whose bounding boxes overlap")},
        {tr("Volume overlaps"), tr("Those of them whose bounding volumes overlap too")},
        {tr("Collisions"), tr("Pairs whose shapes touch")},
    }};
    // With the AABB as the volume, that stage would only repeat the one before.
    if (m_volume == Volume::Aabb)
        labels[volumeStage] = {};
    if (m_isAboutQueries) {
        labels = {{{tr("Queries"), tr("The searches that the game makes in this frame")},
                   {tr("Candidates"), tr("The objects that the structure leaves for them to test")},
                   {tr("Results"), tr("The objects that they find")}}};
    }
    for (std::size_t row = 0; row < m_stages.size(); ++row) {
        const auto& [name, bar, count, difference] = m_stages[row];
        const auto& [text, help] = labels[row];
        for (QWidget* widget : std::initializer_list<QWidget*>{name, bar, count})
            widget->setVisible(!text.isEmpty());
        difference->setVisible(!text.isEmpty() && m_withDifferences);
        if (text.isEmpty())
            continue;
        name->setText(text);
        name->setToolTip(help);
        bar->setAccessibleName(text);
        bar->setToolTip(tr("%1. The bars are on a log scale.").arg(help));
    }
}

void Funnel::showCounts(const FrameCounts* counts, const FrameCounts* other)
{
    // A frame with objects, but with neither pairs nor queries, leaves the rows as they are.
    const bool isAboutQueries =
        counts && counts->allPairs == 0 && (counts->queries > 0 || (m_isAboutQueries && counts->objects > 0));
    if (std::exchange(m_isAboutQueries, isAboutQueries) != isAboutQueries)
        labelStages();
    const auto values = stagesOf(counts ? *counts : FrameCounts(), isAboutQueries);
    const auto others = stagesOf(other ? *other : FrameCounts(), isAboutQueries);
    // Two funnels that are compared have one scale.
    const std::uint64_t largest = std::max(std::ranges::max(values), std::ranges::max(others));
    for (std::size_t row = 0; row < values.size(); ++row) {
        const auto& [name, bar, count, difference] = m_stages[row];
        bar->setValue(barLength(values[row], largest));
        count->setText(counts ? countText(values[row]) : QString());
        difference->setText(counts && other ? differenceText(values[row], others[row]) : QString());
    }
}

} // namespace gridtune::ui
