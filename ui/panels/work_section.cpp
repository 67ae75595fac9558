#include "ui/panels/work_section.hpp"

#include "ui/theme/widgets.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>

#include <cmath>

namespace gridtune::ui {
namespace {

constexpr int barSteps = 1000;

/// On a log scale, since each stage may be a thousandth of the one before.
int barLength(std::uint64_t count, std::uint64_t largest)
{
    return count == 0 ? 0
                      : static_cast<int>(barSteps * std::log1p(static_cast<double>(count)) /
                                         std::log1p(static_cast<double>(largest)));
}

} // namespace

WorkSection::WorkSection(const LiveFrame& live) : m_tree(noteLabel())
{
    const std::array<std::pair<QString, QString>, 4> stages{{
        {tr("All pairs"), tr("The tests needed with no grid at all")},
        {tr("Tests"), tr("Pairs that share a leaf, so that their boxes are compared")},
        {tr("Box pairs"), tr("Pairs whose bounding boxes overlap")},
        {tr("Hits"), tr("Pairs whose shapes touch")},
    }};
    QVBoxLayout* layout = sectionLayout(this, tr("Work in this frame"));
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(10);
    grid->setColumnStretch(1, 1);
    grid->setColumnMinimumWidth(2, fontMetrics().horizontalAdvance(countText(8'888'888)));
    layout->addLayout(grid);
    for (int row = 0; row < std::ssize(stages); ++row) {
        const auto& [name, help] = stages[row];
        const auto [bar, count] = m_stages[row] = {new QProgressBar, plainLabel()};
        bar->setRange(0, barSteps);
        bar->setTextVisible(false);
        bar->setAccessibleName(name);
        bar->setToolTip(tr("%1. The bars are on a log scale.").arg(help));
        setRole(bar, "funnel");
        count->setObjectName(QStringLiteral("stage%1").arg(row));
        count->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        QLabel* label = quietLabel(name);
        label->setToolTip(help);
        grid->addWidget(label, row, 0);
        grid->addWidget(bar, row, 1);
        grid->addWidget(count, row, 2);
    }
    m_tree->setToolTip(
        tr("An object counts toward a split only while it touches at most two cells along each axis"));
    m_tree->setAlignment(Qt::AlignTop);
    m_tree->setMinimumHeight(3 * fontMetrics().lineSpacing());
    layout->addWidget(m_tree);
    connect(&live, &LiveFrame::changed, this, [this, &live] { showFrame(*live.shown()); });
}

void WorkSection::showFrame(const ShownFrame& shown)
{
    const FrameResult& result = shown.result;
    const FrameCounts& counts = result.counts;
    const std::array<std::uint64_t, 4> values{counts.allPairs, counts.tests, result.boxPairs.size(),
                                              result.hits.size()};
    for (std::size_t row = 0; row < values.size(); ++row) {
        m_stages[row].bar->setValue(barLength(values[row], std::ranges::max(values)));
        m_stages[row].count->setText(shown.problem ? QString() : countText(values[row]));
    }

    if (result.frame.bodies.empty() || shown.problem) {
        m_tree->setText(shown.problem ? tr("There is no tree for this frame.")
                                      : tr("Paint objects to see how much work the grid saves."));
        return;
    }
    QStringList lines{
        counts.cells == 1 ? tr("1 cell")
                          : tr("%1 cells, down to depth %2").arg(countText(counts.cells)).arg(counts.depth),
        tr("%1 split and %2 merged")
            .arg(countText(result.changes.splits.size()), countText(result.changes.merges.size()))};
    if (counts.oversized > 0)
        lines.append(tr("%1 too large to count toward a split").arg(countText(counts.oversized)));
    m_tree->setText(lines.join('\n'));
}

} // namespace gridtune::ui
