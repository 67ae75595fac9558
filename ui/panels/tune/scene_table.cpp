#include "ui/panels/tune/scene_table.hpp"

#include "core/tuning/wording.hpp"
#include "ui/theme/colors.hpp"
#include "ui/theme/theme.hpp"
#include "ui/theme/widgets.hpp"

#include <QHeaderView>
#include <QKeyEvent>
#include <QToolTip>

namespace gridtune::ui {
namespace {

enum SceneColumn {
    SceneNameColumn,
    CurrentCostColumn,
    SelectedCostColumn,
    RemoveSceneColumn,
    SceneColumnCount
};

/// More of them scroll, so that the Tune tab need not.
constexpr int mostSceneRows = 4;

Qt::Alignment alignmentOf(int column)
{
    return Qt::AlignVCenter | (column == SceneNameColumn ? Qt::AlignLeft : Qt::AlignRight);
}

bool isDeleteKey(const QKeyEvent& event)
{
    return event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace;
}

} // namespace

SceneTable::SceneTable(Workspace& workspace) : QTableWidget(0, SceneColumnCount), m_workspace(workspace)
{
    setObjectName("sceneTable");
    setAccessibleName(tr("Scenes of the tuning"));
    setAccessibleDescription(tr("Delete removes a scene"));
    setHorizontalHeaderLabels({tr("Scene"), tr("Current"), tr("Selected"), {}});
    for (int column = 0; column < SceneColumnCount; ++column)
        horizontalHeaderItem(column)->setTextAlignment(alignmentOf(column));
    horizontalHeader()->setMinimumSectionSize(0);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setSectionResizeMode(SceneNameColumn, QHeaderView::Stretch);
    horizontalHeader()->setSectionsClickable(false);
    verticalHeader()->setMinimumSectionSize(0);
    verticalHeader()->hide();
    setShowGrid(false);
    setWordWrap(false);
    setTextElideMode(Qt::ElideMiddle);
    setEditTriggers(NoEditTriggers);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    connect(this, &QTableWidget::cellClicked, this, [this](int row, int column) {
        if (column == RemoveSceneColumn)
            removeScene(row);
    });
    followFont(this, [this] { fitRows(); });
}

void SceneTable::showCosts(const TuningOption* selected)
{
    const std::vector<OtherScenes::Entry>& others = m_workspace.otherScenes.entries();
    setHidden(others.empty());
    makeRows();
    showScene(0, 0, selected);
    std::size_t scene = 0;
    for (int row = 1; row < rowCount(); ++row) {
        const OtherScenes::Entry& other = others[row - 1];
        if (other.isReady())
            showScene(row, ++scene, selected);
        else if (!other.outcome)
            showRow(row, tr("Reading..."), {}, {});
        else
            showRow(row, other.isMissing() ? tr("Missing") : tr("Unusable"), tr("Left out"),
                    sentenceOf(other.outcome->error()));
    }
}

/// A row for the open scene, and one for each of the others.
void SceneTable::makeRows()
{
    const std::vector<OtherScenes::Entry>& others = m_workspace.otherScenes.entries();
    setRowCount(static_cast<int>(others.size()) + 1);
    for (int row = 0; row < rowCount(); ++row) {
        for (int column = 0; column < SceneColumnCount && !item(row, SceneColumnCount - 1); ++column) {
            setItem(row, column, new QTableWidgetItem);
            item(row, column)->setTextAlignment(alignmentOf(column));
        }
        if (row == 0) {
            item(row, SceneNameColumn)->setText(tr("This scene"));
            continue;
        }
        const OtherScenes::Entry& other = others[row - 1];
        const QString name = toText(other.path.filename().string());
        item(row, SceneNameColumn)->setText(name);
        item(row, SceneNameColumn)
            ->setIcon(other.outcome && !other.isReady() ? themedIcon("warning", &Colors::bad) : QIcon());
        QTableWidgetItem& remove = *item(row, RemoveSceneColumn);
        remove.setIcon(themedIcon("close", &Colors::quietText));
        remove.setData(Qt::AccessibleTextRole, tr("Remove %1").arg(name));
        remove.setToolTip(plainTooltip(tr("Remove %1 from the tuning (Delete)").arg(name)));
    }
    fitRows();
}

void SceneTable::fitRows()
{
    const QFont small = smallFontOf(*this);
    const QFontMetrics metrics(small);
    const int line = metrics.height() + 3;
    for (int column = 0; column < SceneColumnCount; ++column) {
        horizontalHeaderItem(column)->setFont(small);
        for (int row = 0; row < rowCount(); ++row)
            item(row, column)->setFont(small);
    }
    setIconSize({metrics.ascent(), metrics.ascent()});
    verticalHeader()->setDefaultSectionSize(line);
    horizontalHeader()->setFixedHeight(line);
    for (const int column : {CurrentCostColumn, SelectedCostColumn})
        setColumnWidth(column, metrics.horizontalAdvance("≈ 0.00088 ms") + 10);
    setColumnWidth(RemoveSceneColumn, line + 2);
    setFixedHeight((std::min(rowCount(), mostSceneRows) + 1) * line + contentsMargins().top() +
                   contentsMargins().bottom());
}

void SceneTable::showRow(int row, const QString& current, const QString& selected, const QString& details)
{
    item(row, CurrentCostColumn)->setText(current);
    item(row, SelectedCostColumn)->setText(selected);
    QStringList lines{row == 0 ? tr("The open scene")
                               : toText(m_workspace.otherScenes.entries()[row - 1].path.string())};
    if (!details.isEmpty())
        lines.append(details);
    for (int column = 0; column < RemoveSceneColumn; ++column) {
        item(row, column)->setToolTip(plainTooltip(lines.join('\n')));
        item(row, column)->setData(Qt::AccessibleDescriptionRole, details);
    }
}

/// `scene` counts only those that are tuned.
void SceneTable::showScene(int row, std::size_t scene, const TuningOption* selected)
{
    const Tuner& tuner = m_workspace.activeTuner();
    // The tuner may not have heard of a change to the scenes yet.
    if (tuner.state() != Tuner::State::Done || scene >= tuner.tuning()->sweep.parts().size()) {
        showRow(row, tuner.state() == Tuner::State::Working ? QString(u'…') : QString(), {}, {});
        return;
    }
    const auto& [sweep, recommendation] = *tuner.tuning();
    const Sweep& part = sweep.parts()[scene];
    const SweepRow& current = *part.find(recommendation.current.setting);
    QStringList details;
    if (const QString best = toText(settingText(part.parameters, part.ownBest.setting));
        sweep.isJoint() && !best.isEmpty())
        details.append(tr("Its own best: %1 at %2").arg(toText(costText(part, part.ownBest.cost)), best));
    if (!current.works())
        details.append(sentenceOf({current.problem}));
    else if (current.misses().missed > 0)
        details.append(tr("The current setting misses %1").arg(toText(missesText(current.misses()))));
    showRow(row, current.works() ? toText(costText(part, current.cost)) : tr("No result"),
            selected ? toText(sceneCostText(sweep, *selected, scene)) : QString(), details.join('\n'));
}

void SceneTable::removeScene(int row)
{
    if (row > 0)
        m_workspace.otherScenes.remove(
            std::filesystem::path(m_workspace.otherScenes.entries()[row - 1].path));
}

bool SceneTable::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride && isDeleteKey(*static_cast<QKeyEvent*>(event)))
        event->accept();
    if (event->type() == QEvent::FocusOut)
        clearSelection();
    return QTableWidget::event(event);
}

void SceneTable::keyPressEvent(QKeyEvent* event)
{
    if (isDeleteKey(*event)) {
        removeScene(currentRow());
        return;
    }
    QTableWidget::keyPressEvent(event);
    if (const QTableWidgetItem* cell = currentItem(); cell && event->isAccepted())
        QToolTip::showText(viewport()->mapToGlobal(visualItemRect(cell).bottomLeft()), cell->toolTip(), this);
}

} // namespace gridtune::ui
