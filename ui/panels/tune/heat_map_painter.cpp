#include "ui/panels/tune/heat_map_painter.hpp"

#include <cmath>

namespace gridtune::ui {
namespace {

/// Marks lie on viridis, which is the same in both themes.
constexpr QColor darkInk(0x10, 0x13, 0x1A);
constexpr QColor lightInk(0xFF, 0xFF, 0xFF);
/// The multiple of the best cost that gets the darkest colour.
constexpr int worstShown = 4;

/// On whole pixels, with a gap of one to the next if there is room.
QRect pixelsOf(const QRectF& cell)
{
    const int gap = std::min(cell.width(), cell.height()) < 4 ? 0 : 1;
    return {cell.topLeft().toPoint(), cell.bottomRight().toPoint() - QPoint(1 + gap, 1 + gap)};
}

/// An abandoned setting is simply far slower.
double ratioToBest(const Tuning& tuning, const SweepRow& row)
{
    return row.isAbandoned ? HUGE_VAL : row.cost / tuning.recommendation.bestCost;
}

QColor heatColorOf(const Tuning& tuning, const SweepRow& row)
{
    return viridis(1 - heatOf(ratioToBest(tuning, row), worstShown));
}

bool hasFailed(const SweepRow& row)
{
    return !row.works() && !row.isAbandoned;
}

bool isBarred(const Tuning& tuning, const SweepRow& row)
{
    if (const TargetKind* kind = tuning.sweep.target; row.isAbandoned && kind)
        return kind->asRead(row.setting) != row.setting;
    return row.works() && !tuning.sweep.isAllowed(row) &&
           std::ranges::count(tuning.recommendation.nearBest, row.setting) == 0;
}

} // namespace

HeatMapPainter::HeatMapPainter(QPainter& painter, const QRectF& bounds, std::span<const SweepAxis> axes,
                               const Colors& colors)
    : m_painter(painter),
      m_bounds(bounds),
      m_axes(axes, bounds, painter.fontMetrics()),
      m_layout(m_axes.layout()),
      m_colors(colors)
{
    painter.setRenderHint(QPainter::Antialiasing);
}

QRect HeatMapPainter::cellOf(const Setting& setting) const
{
    return pixelsOf(m_layout.rectOf(setting));
}

void HeatMapPainter::paintFrame()
{
    m_painter.setPen(m_colors.quietText);
    m_axes.paint(m_painter);
    if (const SweepAxis* rows = m_layout.rows()) {
        for (int row = 0; row < std::ssize(rows->values); ++row) {
            for (int column = 0; column < std::ssize(m_layout.columns().values); ++column)
                m_painter.fillRect(pixelsOf(m_layout.rectAt(row, column)), m_colors.field);
        }
        return;
    }
    const QRect area = m_axes.area().toRect();
    m_painter.fillRect(area, m_colors.field);
    for (int ratio = 1; ratio <= HeatMapAxes::curveTop; ratio *= 2)
        m_painter.fillRect(area.left(), qRound(m_axes.yOf(ratio)), area.width(), 1,
                           mixed(m_colors.field, m_colors.border, 0.6));
}

void HeatMapPainter::paintCosts(const Tuning& tuning)
{
    if (m_layout.rows())
        paintCells(tuning);
    else
        paintCurve(tuning);
}

void HeatMapPainter::paintCells(const Tuning& tuning)
{
    for (const SweepRow* row : rowsShown(tuning.sweep)) {
        const QRect cell = cellOf(row->setting);
        if (hasFailed(*row))
            paintCross(QRectF(cell).center());
        else if (isBarred(tuning, *row))
            paintBarred(cell);
        else
            m_painter.fillRect(cell, heatColorOf(tuning, *row));
    }
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(darkInk);
    for (const Setting& setting : tuning.recommendation.nearBest)
        m_painter.drawEllipse(QRectF(cellOf(setting)).center(), 1.3, 1.3);
    if (const QRectF cell = cellOf(tuning.recommendation.recommended.setting); cell.isValid())
        paintRing(cell.center(), 4, darkInk);
}

void HeatMapPainter::paintCurve(const Tuning& tuning)
{
    const auto pointOf = [&](const SweepRow& row) {
        return QPointF(m_layout.rectOf(row.setting).center().x(),
                       m_axes.yOf(hasFailed(row) ? HUGE_VAL : ratioToBest(tuning, row)));
    };
    QPolygonF line;
    for (const SweepRow& row : tuning.sweep.range()) {
        if (!hasFailed(row))
            line.append(pointOf(row));
    }
    m_painter.setPen(QPen(m_colors.accent, 1.5));
    // Words have no order for a line to follow.
    if (std::ranges::all_of(m_layout.columns().values, &ParameterValue::isNumber))
        m_painter.drawPolyline(line);
    for (const SweepRow& row : tuning.sweep.range()) {
        const QPointF point = pointOf(row);
        if (hasFailed(row)) {
            paintCross(point);
        } else if (isBarred(tuning, row)) {
            paintBarred(QRect(point.toPoint() - QPoint(5, 5), QSize(10, 10)));
        } else {
            m_painter.setPen(QPen(m_colors.quietText, 0.8));
            m_painter.setBrush(heatColorOf(tuning, row));
            m_painter.drawEllipse(point, 3.5, 3.5);
        }
    }
    if (const SweepRow& best = tuning.recommendation.recommended; m_layout.rectOf(best.setting).isValid())
        paintRing(pointOf(best), 6.5, m_colors.text);
}

void HeatMapPainter::paintBarred(const QRect& cell)
{
    m_painter.fillRect(cell, mixed(m_colors.field, m_colors.bad, 0.12));
    m_painter.setPen(QPen(mixed(m_colors.field, m_colors.bad, 0.6), 1));
    m_painter.drawLine(QRectF(cell).bottomLeft() + QPointF(1, -1), QRectF(cell).topRight() + QPointF(-1, 1));
}

void HeatMapPainter::paintCross(QPointF center)
{
    m_painter.setPen(QPen(m_colors.quietText, 1));
    for (const QPointF arm : {QPointF(2.5, 2.5), QPointF(2.5, -2.5)})
        m_painter.drawLine(center - arm, center + arm);
}

void HeatMapPainter::paintRing(QPointF center, double radius, const QColor& color)
{
    m_painter.setPen(QPen(color, 1.6));
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawEllipse(center, radius, radius);
}

void HeatMapPainter::paintCurrent(const Setting& setting)
{
    if (!cellOf(setting).isValid())
        return;
    const QRectF cell = QRectF(cellOf(setting)).adjusted(-0.5, -0.5, 0.5, 0.5);
    m_painter.setBrush(Qt::NoBrush);
    if (m_layout.rows()) {
        m_painter.setPen(QPen(darkInk, 3));
        m_painter.drawRoundedRect(cell, 1, 1);
    }
    m_painter.setPen(m_layout.rows() ? QPen(lightInk, 1.4) : QPen(m_colors.text, 1));
    m_painter.drawRoundedRect(cell, 1, 1);
}

void HeatMapPainter::paintPinned(const Setting& setting)
{
    const QPointF corner = QRectF(cellOf(setting)).topRight();
    m_painter.setPen(QPen(darkInk, 1));
    m_painter.setBrush(lightInk);
    m_painter.drawPolygon(QPolygonF{{corner, corner + QPointF(-8, 0), corner + QPointF(0, 8)}});
}

void HeatMapPainter::paintCursor(const Setting& setting)
{
    m_painter.setPen(QPen(m_colors.accent, 2));
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawRect(cellOf(setting));
}

void HeatMapPainter::paintLegend(const Tuning& tuning)
{
    const QFontMetrics metrics = m_painter.fontMetrics();
    const QRectF line(m_bounds.left(), m_bounds.bottom() - metrics.height(), m_bounds.width(),
                      metrics.height());
    double x = line.left();
    const auto say = [&](const QString& text) {
        m_painter.setPen(m_colors.quietText);
        m_painter.drawText(QRectF(x, line.top(), 0, line.height()), Qt::AlignVCenter | Qt::TextDontClip,
                           text);
        x += metrics.horizontalAdvance(text);
    };
    const auto markOf = [&](double gap, double width) {
        x += gap + width + 4;
        return QRectF(x - width - 4, line.center().y() - 4.5, width, 9);
    };

    // A curve has its scale at its side.
    if (m_layout.rows()) {
        say(tr("best"));
        const QRectF bar = markOf(4, 30);
        QLinearGradient scale(bar.topLeft(), bar.topRight());
        for (const double heat : {0.0, 0.25, 0.5, 0.75, 1.0})
            scale.setColorAt(heat, viridis(1 - heat));
        m_painter.fillRect(bar, scale);
        say(tr("%1× slower").arg(worstShown));
    }
    m_painter.setPen(QPen(m_colors.text, 1.2));
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawRect(markOf(9, 10));
    say(tr("now"));
    const auto misses = [&](const SweepRow& row) {
        return row.works() && row.misses().percent() > tuning.sweep.options.maxMissed;
    };
    if (std::ranges::any_of(tuning.sweep.range(), misses)) {
        paintBarred(markOf(9, 12).toRect());
        say(tr("misses"));
    }
    if (tuning.sweep.code && std::ranges::any_of(tuning.sweep.range(), hasFailed)) {
        paintCross(markOf(9, 6).center());
        say(tr("fails"));
    }
    if (const QString text = tr("recommended"); x + 22 + metrics.horizontalAdvance(text) <= line.right()) {
        paintRing(markOf(9, 9).center(), 4, m_colors.text);
        say(text);
    }
}

} // namespace gridtune::ui
