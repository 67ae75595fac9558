#include "ui/panels/timeline/cost_plot.hpp"

#include "ui/theme/colors.hpp"
#include "ui/theme/text.hpp"

#include <QMouseEvent>
#include <QPainter>

namespace gridtune::ui {
namespace {

constexpr double changesHeight = 10; ///< Of the tallest mark for splits, and for merges.

void keepLarger(FrameCost& peak, const FrameCost& cost)
{
    peak = {std::max(peak.cost, cost.cost), std::max(peak.splits, cost.splits),
            std::max(peak.merges, cost.merges)};
}

/// The worst of the frames in each column of pixels, so that no spike is lost between them.
std::vector<std::pair<int, FrameCost>> columnsOf(const std::vector<FrameCost>& costs, const FrameAxis& axis)
{
    std::vector<std::pair<int, FrameCost>> columns;
    // The first frame builds the tree from nothing, and would flatten the rest.
    for (int frame = 1; frame < std::min<std::ptrdiff_t>(std::ssize(costs), axis.frames); ++frame) {
        const int x = qRound(axis.xOf(frame));
        if (columns.empty() || columns.back().first != x)
            columns.emplace_back(x, FrameCost{});
        keepLarger(columns.back().second, costs[frame]);
    }
    return columns;
}

} // namespace

CostPlot::CostPlot(Workspace& workspace) : m_workspace(workspace)
{
    setAccessibleName(tr("Frame"));
    setOrientation(Qt::Horizontal);
    setFocusPolicy(Qt::TabFocus);
    setMinimumHeight(52);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

    Transport& transport = workspace.transport;
    const auto follow = [this, &transport] {
        const QSignalBlocker quiet(this);
        setRange(0, transport.frameCount() - 1);
        setValue(transport.frame());
    };
    follow();
    connect(&transport, &Transport::frameChanged, this, follow);
    connect(&transport, &Transport::stateChanged, this, follow);
    connect(this, &CostPlot::valueChanged, &transport, &Transport::seek);
    connect(&workspace.profiler, &Profiler::changed, this, [this] { update(); });
}

QRectF CostPlot::area() const
{
    return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance(QStringLiteral("0.0000")) + 10, 2, 0, -2);
}

FrameAxis CostPlot::axis() const
{
    return {area().left() + 4, std::max(1.0, area().width() - 8), maximum() + 1};
}

void CostPlot::paintEvent(QPaintEvent* /*event*/)
{
    const Colors& colors = currentColors();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? colors.accent : colors.canvas);
    painter.setBrush(colors.canvas);
    painter.drawRoundedRect(area().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    if (maximum() == 0) {
        painter.setPen(colors.quietText);
        painter.drawText(area(), Qt::AlignCenter,
                         tr("The cost of each frame appears here once something moves."));
        return;
    }
    paintCosts(painter);
    painter.setOpacity(1);
    painter.fillRect(QRect(qRound(axis().xOf(value())) - 1, 0, 2, height()), colors.text);
}

void CostPlot::paintCosts(QPainter& painter) const
{
    const Colors& colors = currentColors();
    const auto columns = columnsOf(m_workspace.profiler.costs(), axis());
    FrameCost peak;
    for (const auto& [x, cost] : columns)
        keepLarger(peak, cost);
    if (peak.cost == 0)
        return;

    const double baseline = area().bottom() - changesHeight - 2;
    const double zero = baseline - changesHeight - 2;
    const double top = area().top() + 7;
    const double perChange =
        changesHeight / static_cast<double>(std::max({peak.splits, peak.merges, std::size_t{2}}));
    const auto markOf = [&](std::size_t count) {
        return count == 0 ? 0 : std::max(1, qRound(perChange * static_cast<double>(count)));
    };
    painter.setOpacity(m_workspace.profiler.isStale() ? 0.4 : 1);
    QPolygonF line;
    for (const auto& [x, cost] : columns) {
        line.append({x + 0.5, zero - (zero - top) * cost.cost / peak.cost});
        painter.fillRect(x, qRound(baseline) - markOf(cost.splits), 1, markOf(cost.splits), colors.split);
        painter.fillRect(x, qRound(baseline), 1, markOf(cost.merges), colors.merge);
    }
    painter.setPen(QPen(colors.accent, 0));
    painter.drawPolyline(line);

    painter.setPen(colors.quietText);
    const QString peakText =
        peak.cost < 1 ? QString::number(peak.cost, 'f', peak.cost < 0.01 ? 4 : 3) : roughText(peak.cost);
    for (const auto& [y, text] : {std::pair(top, peakText), std::pair(zero, QStringLiteral("0"))})
        painter.drawText(QRectF(0, y - 10, area().left() - 6, 20), Qt::AlignRight | Qt::AlignVCenter, text);
}

void CostPlot::mousePressEvent(QMouseEvent* event)
{
    m_workspace.transport.setPlaying(false);
    mouseMoveEvent(event);
}

void CostPlot::mouseMoveEvent(QMouseEvent* event)
{
    setValue(axis().frameAt(event->position().x()));
}

} // namespace gridtune::ui
