#include "ui/panels/tune/heat_map_painter.hpp"

namespace gridtune::ui {
namespace {

/// Marks lie on viridis, which is the same in both themes.
constexpr QColor darkInk(0x10, 0x13, 0x1A);
constexpr QColor lightInk(0xFF, 0xFF, 0xFF);

QString limitText(int limit)
{
    return limit % 1024 == 0 ? QStringLiteral("%1k").arg(limit / 1024) : QString::number(limit);
}

} // namespace

QRectF HeatMapPainter::cellArea(const QRectF& bounds, const QFontMetrics& metrics)
{
    return bounds.adjusted(metrics.height() + metrics.horizontalAdvance(QStringLiteral("00")) + 6, 2, -2,
                           -(2 * metrics.height() + 6));
}

HeatMapPainter::HeatMapPainter(QPainter& painter, const QRectF& bounds, const TuneOptions& range,
                               const Colors& colors)
    : m_painter(painter),
      m_bounds(bounds),
      m_area(cellArea(bounds, painter.fontMetrics())),
      m_range(range),
      m_layout(range, m_area),
      m_colors(colors)
{
    painter.setRenderHint(QPainter::Antialiasing);
}

/// On whole pixels, with a gap of one to the next.
QRect HeatMapPainter::cellOf(Setting setting) const
{
    const QRectF cell = m_layout.rectOf(setting);
    return {cell.topLeft().toPoint(), cell.bottomRight().toPoint() - QPoint(2, 2)};
}

void HeatMapPainter::paintLabel(const QRectF& box, int alignment, const QString& text)
{
    m_painter.setPen(m_colors.quietText);
    m_painter.drawText(box, alignment | Qt::TextDontClip, text);
}

void HeatMapPainter::paintAxes()
{
    const double line = m_painter.fontMetrics().height();
    const bool isCramped = m_layout.rectOf({}).height() <= m_painter.fontMetrics().ascent();
    for (std::size_t row = 0; row < m_range.depths.size(); row += isCramped ? 2 : 1) {
        const int depth = m_range.depths[row];
        const QRectF cell = m_layout.rectOf({depth, m_range.limits.front()});
        paintLabel({m_bounds.left(), cell.top(), cell.left() - m_bounds.left() - 4, cell.height()},
                   Qt::AlignRight | Qt::AlignVCenter, QString::number(depth));
    }
    for (const int limit : m_range.limits) {
        const QRectF cell = m_layout.rectOf({m_range.depths.back(), limit});
        paintLabel({cell.left(), cell.bottom() + 2, cell.width(), line}, Qt::AlignCenter, limitText(limit));
    }
    paintLabel({m_bounds.left(), m_area.bottom() + 2, 0, line}, Qt::AlignLeft | Qt::AlignVCenter,
               tr("limit"));
    m_painter.save();
    m_painter.translate(m_bounds.left(), m_area.bottom());
    m_painter.rotate(-90);
    paintLabel({0, 0, m_area.height(), line}, Qt::AlignCenter, tr("max depth"));
    m_painter.restore();
}

void HeatMapPainter::paintCells(const std::optional<Tuning>& tuning)
{
    for (const Setting& setting : m_range.settings())
        m_painter.fillRect(cellOf(setting), m_colors.field);
    if (!tuning)
        return;
    const auto& [sweep, advice] = *tuning;
    for (const Row& row : sweep.range()) {
        const QRect cell = cellOf(row.setting);
        if (!row.works())
            paintCross(QRectF(cell).center());
        else if (isAllowed(sweep, row) || std::ranges::count(advice.plateau, row.setting) > 0)
            m_painter.fillRect(cell, viridis(1 - heatOf(row.cost / advice.bestCost)));
        else
            paintBarred(cell);
    }
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(darkInk);
    for (const Setting& setting : advice.plateau)
        m_painter.drawEllipse(QRectF(cellOf(setting)).center(), 1.3, 1.3);
    paintRing(QRectF(cellOf(advice.recommended.setting)).center(), darkInk);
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

void HeatMapPainter::paintRing(QPointF center, const QColor& color)
{
    m_painter.setPen(QPen(color, 1.6));
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawEllipse(center, 4, 4);
}

void HeatMapPainter::paintCurrent(Setting setting)
{
    const QRectF cell = QRectF(cellOf(setting)).adjusted(-0.5, -0.5, 0.5, 0.5);
    m_painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(darkInk, 3), QPen(lightInk, 1.4)}) {
        m_painter.setPen(pen);
        m_painter.drawRoundedRect(cell, 1, 1);
    }
}

void HeatMapPainter::paintPinned(Setting setting)
{
    const QPointF corner = QRectF(cellOf(setting)).topRight();
    m_painter.setPen(QPen(darkInk, 1));
    m_painter.setBrush(lightInk);
    m_painter.drawPolygon(QPolygonF{{corner, corner + QPointF(-8, 0), corner + QPointF(0, 8)}});
}

void HeatMapPainter::paintCursor(Setting setting)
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
        paintLabel({x, line.top(), 0, line.height()}, Qt::AlignLeft | Qt::AlignVCenter, text);
        x += metrics.horizontalAdvance(text);
    };
    const auto markOf = [&](double gap, double width) {
        x += gap + width + 4;
        return QRectF(x - width - 4, line.center().y() - 4.5, width, 9);
    };

    say(tr("best"));
    const QRectF bar = markOf(4, 44);
    QLinearGradient scale(bar.topLeft(), bar.topRight());
    for (const double heat : {0.0, 0.25, 0.5, 0.75, 1.0})
        scale.setColorAt(heat, viridis(1 - heat));
    m_painter.fillRect(bar, scale);
    say(tr("%1× slower").arg(worstShown));
    m_painter.setPen(QPen(m_colors.text, 1.2));
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawRect(markOf(12, 10));
    say(tr("now"));
    const auto loses = [&](const Row& row) {
        return row.works() && row.knownLoss().percent() > m_range.maxMissed;
    };
    if (std::ranges::any_of(tuning.sweep.range(), loses)) {
        paintBarred(markOf(12, 12).toRect());
        say(tr("loses hits"));
    } else {
        paintRing(markOf(12, 10).center(), m_colors.text);
        say(tr("advised"));
    }
}

} // namespace gridtune::ui
