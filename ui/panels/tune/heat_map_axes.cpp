#include "ui/panels/tune/heat_map_axes.hpp"

#include "ui/panels/tune/setting_scale.hpp"
#include "ui/theme/text.hpp"

#include <cmath>

namespace gridtune::ui {
namespace {

/// Every so many labels are drawn, so that none touch.
int labelStride(double needed, double available)
{
    return static_cast<int>(std::ceil(needed / std::max(available, 0.01)));
}

} // namespace

HeatMapAxes::HeatMapAxes(std::span<const SweepAxis> axes, const QRectF& bounds, const QFontMetrics& metrics)
    : m_axes(axes), m_bounds(bounds), m_metrics(metrics)
{
    const int labels =
        axes.size() > 1 ? labelWidth(axes.front()) : metrics.horizontalAdvance(tr("≥%1×").arg(curveTop));
    m_area = bounds.adjusted(metrics.height() + labels + 6, 2, -2, -(3 * metrics.height() + 5));
}

QString HeatMapAxes::labelOf(const Parameter& parameter, const ParameterValue& value)
{
    constexpr int longestWord = 16;
    if (neverSplits(parameter, value))
        return QStringLiteral("∞");
    if (!value.isNumber()) {
        const QString word = toText(value.text());
        return word.size() > longestWord ? word.left(longestWord - 1) + u'…' : word;
    }
    const double number = value.number();
    if (number > 0 && std::fmod(number, 1e6) == 0)
        return QStringLiteral("%1M").arg(number / 1e6);
    return number > 0 && std::fmod(number, 1024) == 0 ? QStringLiteral("%1k").arg(number / 1024)
                                                      : QString::number(number, 'g', 7);
}

QString HeatMapAxes::titleOf(const SweepAxis& axis)
{
    const Parameter& parameter = axis.parameter;
    const QString name =
        parameter.scale == Parameter::Scale::Any ? toText(parameter.name) : toText(parameter.label).toLower();
    return neverSplits(parameter, axis.values.back()) ? tr("%1 (∞ never splits)").arg(name) : name;
}

int HeatMapAxes::labelWidth(const SweepAxis& axis) const
{
    int width = 0;
    for (const ParameterValue& value : axis.values)
        width = std::max(width, m_metrics.horizontalAdvance(labelOf(axis.parameter, value)));
    return width;
}

double HeatMapAxes::yOf(double ratio) const
{
    constexpr double margin = 9;
    return m_area.bottom() - margin - (m_area.height() - 2 * margin) * heatOf(ratio, curveTop);
}

void HeatMapAxes::paint(QPainter& painter) const
{
    paintRows(painter);
    paintColumns(painter);
}

void HeatMapAxes::paintRows(QPainter& painter) const
{
    const HeatMapLayout cells = layout();
    const auto paintLabel = [&](double y, const QString& text) {
        painter.drawText(QRectF(m_area.left() - 4, y, 0, 0),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, text);
    };
    if (const SweepAxis* rows = cells.rows()) {
        const int stride = labelStride(m_metrics.ascent() + 1, cells.cellSize().height());
        for (int row = 0; row < std::ssize(rows->values); row += stride)
            paintLabel(cells.rectAt(row, 0).center().y(), labelOf(rows->parameter, rows->values[row]));
    } else {
        for (int ratio = 1; ratio <= curveTop; ratio *= 2)
            paintLabel(yOf(ratio), (ratio < curveTop ? tr("%1×") : tr("≥%1×")).arg(ratio));
    }
    painter.save();
    painter.translate(m_bounds.left(), m_area.bottom());
    painter.rotate(-90);
    painter.drawText(QRectF(0, 0, m_area.height(), m_metrics.height()), Qt::AlignCenter | Qt::TextDontClip,
                     cells.rows() ? titleOf(*cells.rows()) : tr("cost, log scale"));
    painter.restore();
}

void HeatMapAxes::paintColumns(QPainter& painter) const
{
    const HeatMapLayout cells = layout();
    const SweepAxis& axis = cells.columns();
    const double line = m_metrics.height();
    const int stride = labelStride(labelWidth(axis) + 1, cells.cellSize().width());
    // From the last, which may be the one that the title explains.
    for (int column = static_cast<int>(axis.values.size()) - 1; column >= 0; column -= stride) {
        const QString label = labelOf(axis.parameter, axis.values[column]);
        const double width = m_metrics.horizontalAdvance(label);
        const double left =
            std::min(cells.rectAt(0, column).center().x() - width / 2, m_bounds.right() - width);
        painter.drawText(QPointF(left, m_area.bottom() + 1 + m_metrics.ascent()), label);
    }
    painter.drawText(QRectF(m_area.left(), m_area.bottom() + 1 + line, m_area.width(), line),
                     Qt::AlignCenter | Qt::TextDontClip, titleOf(axis));
}

} // namespace gridtune::ui
