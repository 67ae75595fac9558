#include "ui/panels/tune/heat_map.hpp"

#include "core/tuning/wording.hpp"
#include "ui/panels/tune/heat_map_painter.hpp"
#include "ui/theme/widgets.hpp"

#include <QMouseEvent>
#include <QToolTip>

#include <cmath>

namespace gridtune::ui {

HeatMap::HeatMap(const Workspace& workspace) : m_workspace(workspace)
{
    setAccessibleName(tr("Heat map"));
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    fitInto(0);

    connect(&workspace.tuner, &Tuner::changed, this, [this] { update(); });
    connect(&workspace.document, &Document::sceneChanged, this, [this] { update(); });
}

void HeatMap::fitInto(int height)
{
    const int rows = static_cast<int>(m_workspace.tuner.options().depths.size());
    const QFontMetrics metrics(smallFontOf(*this));
    const int line = metrics.height();
    const int margins = -qRound(HeatMapPainter::cellArea({}, metrics).height());
    setFixedHeight(margins + rows * std::clamp((height - margins) / rows, 2 * line / 3, line + 8));
}

HeatMapLayout HeatMap::cells() const
{
    return {m_workspace.tuner.options(), HeatMapPainter::cellArea(rect(), QFontMetrics(smallFontOf(*this)))};
}

void HeatMap::paintEvent(QPaintEvent* /*event*/)
{
    const Tuner& tuner = m_workspace.tuner;
    QPainter painter(this);
    painter.setFont(smallFontOf(*this));
    HeatMapPainter map(painter, rect(), tuner.options(), currentColors());
    map.paintAxes();
    if (tuner.tuning())
        map.paintLegend(*tuner.tuning());
    painter.setOpacity(tuner.tuning() && tuner.isStale() ? 0.35 : 1);
    map.paintCells(tuner.tuning());
    painter.setOpacity(1);
    if (m_cursor)
        map.paintCursor(*m_cursor);
    map.paintCurrent(settingOf(m_workspace.document.scene().grid));
    if (const auto pin = tuner.pinned())
        map.paintPinned(*pin);
}

QString HeatMap::figuresOf(Setting setting) const
{
    QStringList lines{tr("Depth %1, limit %2").arg(setting.maxDepth).arg(setting.cellLimit)};
    if (m_workspace.tuner.isStale())
        return lines.front();
    const auto& [sweep, advice] = *m_workspace.tuner.tuning();
    const Row& row = *sweep.find(setting);
    if (!row.works())
        return lines.front() + '\n' + toText(row.problem);

    const QString ratio = toText(ratioText(row.cost / advice.bestCost));
    lines.append(row.measured ? tr("%1, %2× the best").arg(toText(measuredText(sweep, row)), ratio)
                              : tr("Estimated at %1× the best").arg(ratio));
    const auto pinned = m_workspace.tuner.pinned();
    const Row* pin = pinned ? sweep.find(*pinned) : nullptr;
    const auto mean = [&](const Row& of, double Work::* count) {
        return static_cast<quint64>(
            std::llround(of.total.*count / static_cast<double>(sweep.sample.frames.size())));
    };
    for (const auto& [name, count] : {std::pair(tr("Cells a frame: %1"), &Work::cells),
                                      {tr("Entries a frame: %1"), &Work::entries},
                                      {tr("Tests a frame: %1"), &Work::tests}}) {
        lines.append(name.arg(countText(mean(row, count))));
        if (pin && pin->works())
            lines.back() += tr(" (%1)").arg(differenceText(mean(row, count), mean(*pin, count)));
    }
    if (row.knownLoss().missed > 0)
        lines.append(tr("Misses %1").arg(toText(lossText(row.knownLoss()))));
    if (setting.maxDepth < sweep.target->leastDepth)
        lines.append(tr("This target reads that depth as its default"));
    return lines.join('\n');
}

void HeatMap::pointAt(std::optional<Setting> setting)
{
    if (std::exchange(m_cursor, setting) == setting)
        return;
    update();
    const QString figures = setting ? figuresOf(*setting) : QString();
    setAccessibleDescription(figures);
    QToolTip::showText(setting ? mapToGlobal(cells().rectOf(*setting).bottomRight().toPoint()) : QPoint(),
                       figures, this);
}

bool HeatMap::event(QEvent* event)
{
    if (event->type() == QEvent::Leave || event->type() == QEvent::FocusOut)
        pointAt(std::nullopt);
    else if (event->type() == QEvent::FocusIn)
        pointAt(cells().stepped(settingOf(m_workspace.document.scene().grid), 0, 0));
    // A tooltip event that goes unanswered would take the figures away.
    return event->type() == QEvent::ToolTip || QWidget::event(event);
}

void HeatMap::mouseMoveEvent(QMouseEvent* event)
{
    pointAt(cells().settingAt(event->position()));
}

void HeatMap::mouseReleaseEvent(QMouseEvent* event)
{
    if (const auto setting = cells().settingAt(event->position());
        setting && event->button() == Qt::LeftButton)
        emit chosen(*setting);
}

void HeatMap::keyPressEvent(QKeyEvent* event)
{
    const auto along = [&](Qt::Key back, Qt::Key on) {
        return static_cast<int>(event->key() == on) - static_cast<int>(event->key() == back);
    };
    const int rows = along(Qt::Key_Up, Qt::Key_Down);
    const int columns = along(Qt::Key_Left, Qt::Key_Right);
    if (rows != 0 || columns != 0)
        pointAt(
            cells().stepped(m_cursor.value_or(settingOf(m_workspace.document.scene().grid)), rows, columns));
    else if (m_cursor && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        emit chosen(*m_cursor);
    else
        QWidget::keyPressEvent(event);
}

} // namespace gridtune::ui
