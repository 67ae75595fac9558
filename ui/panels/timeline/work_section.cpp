#include "ui/panels/timeline/work_section.hpp"

#include "core/tuning/wording.hpp"
#include "ui/canvas/volume_titles.hpp"
#include "ui/theme/widgets.hpp"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace gridtune::ui {
WorkSection::WorkSection(Workspace& workspace)
    : m_workspace(workspace), m_tree(noteLabel()), m_pinNote(noteLabel()), m_pin(linkButton({}))
{
    QVBoxLayout* layout = sectionLayout(this, tr("Work in this frame"), m_pin);
    layout->addWidget(m_pinNote);
    auto* grid = new QGridLayout;
    layout->addLayout(grid);
    addVolumeChoice(*grid);
    m_funnel.emplace(*grid, 1);
    m_tree->setToolTip(
        tr("An object counts toward a split only while it touches at most two cells along each axis"));
    m_tree->setAlignment(Qt::AlignTop);
    keepLinesFor(m_tree, 2);
    layout->addWidget(m_tree);
    m_tree->setObjectName("treeCounts");
    m_pin->setObjectName("pin");
    m_pin->setToolTip(tr("Keep this target and setting, to see how each count differs under others"));

    const LiveFrame& live = workspace.live;
    connect(&live, &LiveFrame::changed, this, [this, &live] { showFrame(*live.shown()); });
    connect(m_pin, &QPushButton::clicked, this, &WorkSection::togglePin);
    connect(&workspace.document, &Document::sceneChanged, this, &WorkSection::showPin);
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
    Draft draft = m_workspace.document.draft();
    const bool isPinned = draft.scene.comparison.has_value();
    if (isPinned)
        draft.scene.comparison.reset();
    else
        draft.scene.comparison = {.pinned = draft.scene.grid, .isSideBySide = false};
    m_workspace.document.applyOrReport(isPinned ? tr("Unpin Setting") : tr("Pin Setting"), std::move(draft));
}

void WorkSection::showPin()
{
    const auto pin = m_workspace.document.scene().pinned();
    m_pin->setText(pin ? tr("Unpin") : tr("Pin setting"));
    m_pinNote->setVisible(pin.has_value());
    if (pin)
        m_pinNote->setText(
            tr("Against %1 at %2").arg(toText(pin->target), toText(settingText(settingOf(*pin)))));
    m_funnel->showStages(m_workspace.document.scene().volume, pin.has_value());
}

void WorkSection::showFrame(const ShownFrame& shown)
{
    m_funnel->showCounts(shown.problem ? nullptr : &shown.result.counts, shown.pinnedCounts());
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
        const FrameCounts* pinned = shown.pinnedCounts();
        return pinned ? tr("%1 (%2)").arg(text, differenceText(value, pinned->*count)) : text;
    };
    QStringList lines{
        tr("%1 with %2")
            .arg(amount(&FrameCounts::cells, tr("1 cell"), tr("%1 cells")),
                 amount(&FrameCounts::entries, tr("1 entry"), tr("%1 entries"))),
        tr("Depth %1; %2 split and %3 merged")
            .arg(result.counts.depth)
            .arg(countText(result.changes.splits.size()), countText(result.changes.merges.size()))};
    if (result.counts.tooLarge > 0)
        lines.append(tr("%1 too large to count toward a split").arg(countText(result.counts.tooLarge)));
    m_tree->setText(lines.join('\n'));
}

} // namespace gridtune::ui
