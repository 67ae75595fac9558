#include "ui/panels/timeline/funnel.hpp"

#include "ui/theme/widgets.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>

#include <cmath>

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

std::array<std::uint64_t, 5> stagesOf(const FrameCounts& counts)
{
    return {counts.allPairs, counts.tests, counts.boxPairs, counts.volumePairs, counts.hits};
}

} // namespace

Funnel::Funnel(QGridLayout& grid, int firstRow)
{
    const std::array<std::pair<QString, QString>, 5> stages{{
        {tr("All pairs"), tr("The candidates that there would be with no structure at all")},
        {tr("Candidates"), tr("The pairs whose AABBs the structure leaves to be compared")},
        {tr("AABB overlaps"), tr("Pairs whose bounding boxes overlap")},
        {tr("Volume overlaps"), tr("Those of them whose bounding volumes overlap too")},
        {tr("Collisions"), tr("Pairs whose shapes touch")},
    }};
    grid.setHorizontalSpacing(10);
    grid.setVerticalSpacing(2);
    grid.setColumnStretch(1, 1);
    for (int row = 0; row < std::ssize(stages); ++row) {
        const auto& [name, help] = stages[row];
        const auto [label, bar, count, difference] =
            m_stages[row] = {quietLabel(name), new QProgressBar, plainLabel(), quietLabel()};
        bar->setRange(0, barSteps);
        bar->setTextVisible(false);
        bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        bar->setAccessibleName(name);
        bar->setToolTip(tr("%1. The bars are on a log scale.").arg(help));
        setRole(bar, "funnel");
        count->setObjectName(QStringLiteral("stage%1").arg(row));
        count->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        difference->setObjectName(QStringLiteral("difference%1").arg(row));
        difference->setAlignment(count->alignment());
        keepRoomFor(count, countText(8'888'888));
        keepRoomFor(difference, differenceText(88'888, 0));
        label->setToolTip(help);
        grid.addWidget(label, firstRow + row, 0);
        grid.addWidget(bar, firstRow + row, 1);
        grid.addWidget(count, firstRow + row, 2);
        grid.addWidget(difference, firstRow + row, 3);
    }
}

/// With the AABB as the volume, that stage would only repeat the one before.
void Funnel::showStages(Volume volume, bool withDifferences)
{
    for (std::size_t row = 0; row < m_stages.size(); ++row) {
        const auto& [name, bar, count, difference] = m_stages[row];
        const bool shown = row != volumeStage || volume != Volume::Aabb;
        for (QWidget* widget : std::initializer_list<QWidget*>{name, bar, count})
            widget->setVisible(shown);
        difference->setVisible(shown && withDifferences);
    }
}

void Funnel::showCounts(const FrameCounts* counts, const FrameCounts* other)
{
    const auto values = stagesOf(counts ? *counts : FrameCounts());
    const auto others = stagesOf(other ? *other : FrameCounts());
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
