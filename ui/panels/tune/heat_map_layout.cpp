#include "ui/panels/tune/heat_map_layout.hpp"

#include <cmath>

namespace gridtune::ui {
namespace {

/// The index of `value`, with a fraction if it lies between two.
double positionOf(int value, std::span<const int> values)
{
    const auto above = std::ranges::lower_bound(values, value);
    const auto index = static_cast<double>(above - values.begin());
    if (above != values.end() && *above == value)
        return index;
    if (above == values.begin() || above == values.end())
        return index - 0.5;
    return index - static_cast<double>(*above - value) / (*above - *std::prev(above));
}

int steppedIn(std::span<const int> values, int value, int steps)
{
    return values[std::clamp<long>(std::lround(positionOf(value, values)) + steps, 0,
                                   std::ssize(values) - 1)];
}

} // namespace

QSizeF HeatMapLayout::cellSize() const
{
    return {m_area.width() / static_cast<double>(m_range.limits.size()),
            m_area.height() / static_cast<double>(m_range.depths.size())};
}

QRectF HeatMapLayout::rectOf(Setting setting) const
{
    return {m_area.topLeft() + QPointF(positionOf(setting.cellLimit, m_range.limits) * cellSize().width(),
                                       positionOf(setting.maxDepth, m_range.depths) * cellSize().height()),
            cellSize()};
}

std::optional<Setting> HeatMapLayout::settingAt(QPointF point) const
{
    const auto column = static_cast<long>(std::floor((point.x() - m_area.left()) / cellSize().width()));
    const auto row = static_cast<long>(std::floor((point.y() - m_area.top()) / cellSize().height()));
    if (column < 0 || column >= std::ssize(m_range.limits) || row < 0 || row >= std::ssize(m_range.depths))
        return std::nullopt;
    return Setting{m_range.depths[row], m_range.limits[column]};
}

Setting HeatMapLayout::stepped(Setting from, int rows, int columns) const
{
    return {steppedIn(m_range.depths, from.maxDepth, rows),
            steppedIn(m_range.limits, from.cellLimit, columns)};
}

double heatOf(double ratio)
{
    return ratio > 1 ? std::min(1.0, std::log(ratio) / std::log(worstShown)) : 0;
}

} // namespace gridtune::ui
