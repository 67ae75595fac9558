#include "ui/panels/tune/heat_map.hpp"

#include "core/tuning/wording.hpp"
#include "ui/panels/tune/heat_map_painter.hpp"
#include "ui/panels/tune/setting_scale.hpp"
#include "ui/theme/widgets.hpp"

#include <QMouseEvent>
#include <QToolTip>

#include <cmath>

namespace gridtune::ui {
namespace {

/// Those that a sweep will have, if they do not depend on the scene.
std::vector<SweepAxis> declaredAxes(Parameters parameters)
{
    std::vector<SweepAxis> axes;
    for (const Parameter& parameter : parameters) {
        if (parameter.isSwept() && parameter.sweep.empty())
            return {};
        if (parameter.isSwept())
            axes.push_back({parameter, parameter.sweep});
    }
    return axes;
}

/// A runtime's error may be pages long. Choosing the setting shows all of it.
QString abridged(const QString& problem)
{
    constexpr int mostLines = 6;
    constexpr int longestLine = 120;
    QStringList lines = problem.split('\n', Qt::SkipEmptyParts).mid(0, mostLines);
    for (QString& line : lines) {
        if (line.size() > longestLine)
            line = line.left(longestLine - 1) + u'…';
    }
    return lines.join('\n');
}

/// The cost of a row that works, or its cost in each of several scenes.
QStringList costLinesOf(const Sweep& sweep, const SweepRow& row, double bestCost)
{
    QStringList lines;
    for (const Sweep& part : sweep.scenes) {
        const QString cost = costLinesOf(part, *part.find(row.setting), part.ownBest.cost).front();
        lines.append(HeatMap::tr("In %1: %2").arg(toText(part.sceneName), cost));
    }
    if (sweep.isJoint())
        return lines;
    const QString cost = toText(sweep.unit == Unit::Milliseconds ? millisecondsText(row.cost, row.measured)
                                                                 : costText(sweep, row.cost));
    return {bestCost > 0 ? HeatMap::tr("%1, %2× the best").arg(cost, toText(ratioText(row.cost / bestCost)))
                         : cost};
}

} // namespace

HeatMap::HeatMap(const Workspace& workspace) : m_workspace(workspace)
{
    setAccessibleName(tr("Heat map"));
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    fitInto(0);

    workspace.watchTuning(this, [this] { followTuner(); });
    connect(&workspace.document, &Document::sceneChanged, this, [this] { update(); });
    followTuner();
}

void HeatMap::followTuner()
{
    const std::optional<Tuning>& tuning = m_workspace.activeTuner().tuning();
    m_axes = tuning ? tuning->sweep.axes : declaredAxes(m_workspace.activeTuner().parameters());
    if (m_cursor && (m_axes.empty() || cells().stepped(*m_cursor, 0, 0) != *m_cursor))
        pointAt(std::nullopt);
    update();
}

void HeatMap::fitInto(int height)
{
    const int line = QFontMetrics(smallFontOf(*this)).height();
    const int leastLines = m_workspace.otherScenes.entries().empty() ? 11 : 8; // Their table needs the room.
    setFixedHeight(std::clamp(height, leastLines * line, 24 * line));
}

HeatMapLayout HeatMap::cells() const
{
    return HeatMapAxes(m_axes, rect(), QFontMetrics(smallFontOf(*this))).layout();
}

Setting HeatMap::current() const
{
    return m_workspace.activeTuner().current();
}

std::optional<Setting> HeatMap::settingAt(QPointF point) const
{
    return m_axes.empty() ? std::nullopt : cells().settingAt(point);
}

void HeatMap::paintEvent(QPaintEvent* /*event*/)
{
    const Tuner& tuner = m_workspace.activeTuner();
    QPainter painter(this);
    if (m_axes.empty()) {
        painter.fillRect(rect(), currentColors().field);
        return;
    }
    painter.setFont(smallFontOf(*this));
    HeatMapPainter map(painter, rect(), m_axes, currentColors());
    map.paintFrame();
    if (tuner.tuning()) {
        map.paintLegend(*tuner.tuning());
        painter.setOpacity(tuner.isStale() ? 0.35 : 1);
        map.paintCosts(*tuner.tuning());
        painter.setOpacity(1);
    }
    if (m_cursor)
        map.paintCursor(*m_cursor);
    map.paintCurrent(current());
    if (const auto pin = tuner.pinned())
        map.paintPinned(*pin);
}

const SweepRow* HeatMap::rowAt(const Setting& cell) const
{
    if (m_workspace.activeTuner().isStale())
        return nullptr;
    const auto rows = rowsShown(m_workspace.activeTuner().tuning()->sweep);
    const auto found = std::ranges::find_if(
        rows, [&](const SweepRow* row) { return row->setting.with(cell) == row->setting; });
    return found == rows.end() ? nullptr : *found;
}

void HeatMap::choose(const Setting& cell)
{
    const SweepRow* row = rowAt(cell);
    emit chosen(Setting(row ? row->setting : cell));
}

/// The means for a frame, each with its difference from the pinned setting's.
QStringList HeatMap::countsOf(const Totals& totals) const
{
    const Sweep& sweep = m_workspace.activeTuner().tuning()->sweep;
    const auto pinned = m_workspace.activeTuner().pinned();
    const SweepRow* pin = pinned ? sweep.find(*pinned) : nullptr;
    const auto means = [&](const Totals& of) {
        std::array counts{of.cells, of.entries, of.tests + of.queryTests};
        for (std::uint64_t& count : counts)
            count = std::llround(static_cast<double>(count) / sweep.framesUsed);
        return counts;
    };
    QStringList lines{tr("Cells/frame: %1"), tr("Entries/frame: %1"), tr("Candidates/frame: %1")};
    for (int line = 0; line < lines.size(); ++line) {
        lines[line] = lines[line].arg(countText(means(totals)[line]));
        if (pin && pin->works() && pin->totals)
            lines[line] += tr(" (%1)").arg(differenceText(means(totals)[line], means(*pin->totals)[line]));
    }
    return lines;
}

QString HeatMap::figuresOf(const Setting& cell) const
{
    const SweepRow* row = rowAt(cell);
    const Parameters parameters = m_workspace.activeTuner().parameters();
    const QString title = toText(settingText(parameters, row ? row->setting : current().with(cell)));
    // An adapter's own names keep their letter case.
    QStringList lines{m_workspace.code.isActive() ? title : title.left(1).toUpper() + title.mid(1)};
    if (neverSplits(parameters, cell))
        lines.front() += tr(" (never splits)");
    if (!row)
        return lines.front();
    if (!row->works())
        return lines.front() + '\n' +
               (row->isAbandoned ? tr("Far slower than the best") : abridged(toText(row->problem)));

    const auto& [sweep, recommendation] = *m_workspace.activeTuner().tuning();
    lines += costLinesOf(sweep, *row, recommendation.bestCost);
    const auto pinned = m_workspace.activeTuner().pinned();
    if (const SweepRow* pin = pinned ? sweep.find(*pinned) : nullptr;
        pin && pin->works() && pin->cost > 0 && !sweep.isJoint())
        lines.append(tr("%1× the pinned setting's cost").arg(toText(ratioText(row->cost / pin->cost))));
    if (row->totals && !sweep.isJoint())
        lines += countsOf(*row->totals);
    if (row->misses().missed > 0)
        lines.append(tr("Misses %1").arg(toText(missesText(row->misses()))));
    if (!sweep.canBeGiven(*row))
        lines.append(tr("This implementation reads 0 as its default"));
    return lines.join('\n');
}

void HeatMap::pointAt(const std::optional<Setting>& cell)
{
    if (std::exchange(m_cursor, cell) == cell)
        return;
    update();
    const QString figures = cell ? figuresOf(*cell) : QString();
    setAccessibleDescription(figures);
    QToolTip::showText(cell ? mapToGlobal(cells().rectOf(*cell).bottomRight().toPoint()) : QPoint(),
                       plainTooltip(figures), this);
}

bool HeatMap::event(QEvent* event)
{
    if (event->type() == QEvent::Leave || event->type() == QEvent::FocusOut)
        pointAt(std::nullopt);
    else if (event->type() == QEvent::FocusIn && !m_axes.empty())
        pointAt(cells().stepped(current(), 0, 0));
    // A tooltip event that goes unanswered would take the figures away.
    return event->type() == QEvent::ToolTip || QWidget::event(event);
}

void HeatMap::mouseMoveEvent(QMouseEvent* event)
{
    pointAt(settingAt(event->position()));
}

void HeatMap::mouseReleaseEvent(QMouseEvent* event)
{
    if (const auto cell = settingAt(event->position()); cell && event->button() == Qt::LeftButton)
        choose(*cell);
}

void HeatMap::keyPressEvent(QKeyEvent* event)
{
    const auto along = [&](Qt::Key back, Qt::Key on) {
        return static_cast<int>(event->key() == on) - static_cast<int>(event->key() == back);
    };
    const int rows = along(Qt::Key_Up, Qt::Key_Down);
    const int columns = along(Qt::Key_Left, Qt::Key_Right);
    if ((rows != 0 || columns != 0) && !m_axes.empty())
        pointAt(cells().stepped(m_cursor.value_or(current()), rows, columns));
    else if (m_cursor && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        choose(*m_cursor);
    else
        QWidget::keyPressEvent(event);
}

} // namespace gridtune::ui
