#include "ui/panels/work_section.hpp"

#include "core/tuning/wording.hpp"
#include "ui/panels/volume_titles.hpp"
#include "ui/theme/widgets.hpp"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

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

WorkSection::WorkSection(Workspace& workspace)
    : m_workspace(workspace), m_tree(noteLabel()), m_pinNote(noteLabel()), m_pin(linkButton({}))
{
    const std::array<std::pair<QString, QString>, 5> stages{{
        {tr("All pairs"), tr("The tests needed with no grid at all")},
        {tr("Tests"), tr("The comparisons of boxes that the tree leaves to be made")},
        {tr("Box pairs"), tr("Pairs whose bounding boxes overlap")},
        {tr("Volume pairs"), tr("Box pairs whose bounding volumes overlap too")},
        {tr("Hits"), tr("Pairs whose shapes touch")},
    }};
    QVBoxLayout* layout = sectionLayout(this, tr("Work in this frame"), m_pin);
    layout->addWidget(m_pinNote);
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(10);
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(1, 1);
    grid->setColumnMinimumWidth(2, fontMetrics().horizontalAdvance(countText(8'888'888)));
    layout->addLayout(grid);
    addVolumeChoice(*grid);
    for (int row = 0; row < std::ssize(stages); ++row) {
        const auto& [name, help] = stages[row];
        const auto [label, bar, count, difference] =
            m_stages[row] = {quietLabel(name), new QProgressBar, plainLabel(), quietLabel()};
        bar->setRange(0, barSteps);
        bar->setTextVisible(false);
        bar->setAccessibleName(name);
        bar->setToolTip(tr("%1. The bars are on a log scale.").arg(help));
        setRole(bar, "funnel");
        count->setObjectName(QStringLiteral("stage%1").arg(row));
        count->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        difference->setObjectName(QStringLiteral("difference%1").arg(row));
        difference->setAlignment(count->alignment());
        difference->setMinimumWidth(fontMetrics().horizontalAdvance(differenceText(88'888, 0)));
        label->setToolTip(help);
        grid->addWidget(label, row + 1, 0);
        grid->addWidget(bar, row + 1, 1);
        grid->addWidget(count, row + 1, 2);
        grid->addWidget(difference, row + 1, 3);
    }
    m_tree->setToolTip(
        tr("An object counts toward a split only while it touches at most two cells along each axis"));
    m_tree->setAlignment(Qt::AlignTop);
    m_tree->setMinimumHeight(3 * fontMetrics().lineSpacing());
    layout->addWidget(m_tree);
    m_tree->setObjectName("treeCounts");
    m_pin->setObjectName("pin");
    m_pin->setToolTip(tr("Keep this target and setting, to see how each count differs under others"));

    const LiveFrame& live = workspace.live;
    connect(&live, &LiveFrame::changed, this, [this, &live] { showFrame(*live.shown()); });
    connect(&live, &LiveFrame::pinChanged, this, &WorkSection::showPin);
    connect(m_pin, &QPushButton::clicked, this, &WorkSection::togglePin);
    connect(&workspace.document, &Document::sceneChanged, this, &WorkSection::showStages);
    showPin();
}

void WorkSection::addVolumeChoice(QGridLayout& grid)
{
    auto* box = new QComboBox;
    box->setAccessibleName(tr("Volume"));
    box->setToolTip(tr("A bounding volume to test between the boxes and the shapes"));
    // Its longest title is one that cannot be chosen, and must not widen the panel.
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* outline = new QCheckBox(tr("Outline"));
    outline->setAccessibleName(outline->text());
    outline->setFocusPolicy(Qt::TabFocus);
    outline->setToolTip(withShortcut(tr("Draw the volumes on the canvas"), Qt::Key_V));
    auto* row = new QHBoxLayout;
    row->setSpacing(10);
    row->addWidget(box, 1);
    row->addWidget(outline);
    grid.addWidget(quietLabel(tr("Volume")), 0, 0);
    grid.addLayout(row, 0, 1, 1, 3);

    Document& document = m_workspace.document;
    const auto refresh = [box, &document] {
        const int dimensions = document.scene().dimensions();
        for (int index = 0; index < std::ssize(volumeNames.all); ++index) {
            const auto volume = static_cast<Volume>(index);
            if (index == box->count())
                box->addItem({});
            const QString title = VolumeTitles::of(volume, dimensions);
            box->setItemText(index, existsIn(volume, dimensions) ? title : tr("%1 (2D only)").arg(title));
            setItemEnabled(box, index, existsIn(volume, dimensions));
        }
        box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 2 * box->fontMetrics().height());
        box->setCurrentIndex(static_cast<int>(document.scene().volume));
    };
    refresh();
    connect(&document, &Document::sceneChanged, this, refresh);
    connect(box, &QComboBox::activated, this, [&document](int index) {
        Draft draft = document.draft();
        draft.scene.volume = static_cast<Volume>(index);
        document.applyOrReport(tr("Change Volume"), std::move(draft));
    });
    Viewpoint& viewpoint = m_workspace.viewpoint;
    connect(outline, &QCheckBox::clicked, &viewpoint, &Viewpoint::setShowsVolumes);
    connect(&viewpoint, &Viewpoint::changed, this,
            [outline, &viewpoint] { outline->setChecked(viewpoint.showsVolumes()); });
}

void WorkSection::togglePin()
{
    LiveFrame& live = m_workspace.live;
    live.setPin(live.pin() ? std::nullopt : std::optional(m_workspace.document.scene().grid));
}

void WorkSection::showPin()
{
    const auto& pin = m_workspace.live.pin();
    m_pin->setText(pin ? tr("Unpin") : tr("Pin setting"));
    m_pinNote->setVisible(pin.has_value());
    if (pin)
        m_pinNote->setText(
            tr("Against %1 at %2").arg(toText(pin->target), toText(settingText(settingOf(*pin)))));
    showStages();
}

/// With the box as the volume, that stage would only repeat the one before.
void WorkSection::showStages()
{
    for (std::size_t row = 0; row < m_stages.size(); ++row) {
        const auto& [name, bar, count, difference] = m_stages[row];
        const bool shown = row != volumeStage || m_workspace.document.scene().volume != Volume::Aabb;
        for (QWidget* widget : std::initializer_list<QWidget*>{name, bar, count})
            widget->setVisible(shown);
        difference->setVisible(shown && m_workspace.live.pin());
    }
}

void WorkSection::showFrame(const ShownFrame& shown)
{
    const auto values = stagesOf(shown.result.counts);
    for (std::size_t row = 0; row < values.size(); ++row) {
        const auto& [name, bar, count, difference] = m_stages[row];
        bar->setValue(barLength(values[row], std::ranges::max(values)));
        count->setText(shown.problem ? QString() : countText(values[row]));
        difference->setText(shown.pinned && !shown.problem
                                ? differenceText(values[row], stagesOf(*shown.pinned)[row])
                                : QString());
    }
    showTree(shown);
}

void WorkSection::showTree(const ShownFrame& shown)
{
    const FrameResult& result = shown.result;
    if (result.frame.bodies.empty() || shown.problem) {
        m_tree->setText(shown.problem ? tr("There is no tree for this frame.")
                                      : tr("Paint objects to see how much work the grid saves."));
        return;
    }
    const auto amount = [&](std::size_t FrameCounts::* count, const QString& one, const QString& many) {
        const std::size_t value = result.counts.*count;
        const QString text = value == 1 ? one : many.arg(countText(value));
        return shown.pinned ? tr("%1 (%2)").arg(text, differenceText(value, *shown.pinned.*count)) : text;
    };
    QStringList lines{
        tr("%1 with %2")
            .arg(amount(&FrameCounts::cells, tr("1 cell"), tr("%1 cells")),
                 amount(&FrameCounts::entries, tr("1 entry"), tr("%1 entries"))),
        tr("Depth %1; %2 split and %3 merged")
            .arg(result.counts.depth)
            .arg(countText(result.changes.splits.size()), countText(result.changes.merges.size()))};
    if (result.counts.oversized > 0)
        lines.append(tr("%1 too large to count toward a split").arg(countText(result.counts.oversized)));
    m_tree->setText(lines.join('\n'));
}

} // namespace gridtune::ui
