#include "ui/panels/tune/heat_map_layout.hpp"

#include <cmath>

namespace gridtune::ui {
namespace {

/// The index of the setting's value, with a fraction if it lies between two numbers.
std::optional<double> positionOn(const SweepAxis* axis, const Setting& setting)
{
    if (!axis)
        return 0;
    const ParameterValue& value = valueOf(axis->parameter, setting);
    const std::vector<ParameterValue>& values = axis->values;
    if (const auto same = std::ranges::find(values, value); same != values.end())
        return static_cast<double>(same - values.begin());
    if (!value.isNumber() || !std::ranges::all_of(values, &ParameterValue::isNumber))
        return std::nullopt;
    const auto above = std::ranges::lower_bound(values, value.number(), {}, &ParameterValue::number);
    const auto index = static_cast<double>(above - values.begin());
    if (above == values.begin() || above == values.end())
        return index - 0.5;
    return index - (above->number() - value.number()) / (above->number() - std::prev(above)->number());
}

} // namespace

HeatMapLayout::HeatMapLayout(std::span<const SweepAxis> axes, const QRectF& area)
    : m_rows(axes.size() > 1 ? axes.data() : nullptr), m_columns(axes[m_rows ? 1 : 0]), m_area(area)
{
}

QSizeF HeatMapLayout::cellSize() const
{
    return {m_area.width() / static_cast<double>(m_columns.values.size()),
            m_area.height() / static_cast<double>(rowCount())};
}

QRectF HeatMapLayout::rectAt(double row, double column) const
{
    return {m_area.topLeft() + QPointF(column * cellSize().width(), row * cellSize().height()), cellSize()};
}

QRectF HeatMapLayout::rectOf(const Setting& setting) const
{
    const auto row = positionOn(m_rows, setting);
    const auto column = positionOn(&m_columns, setting);
    return row && column ? rectAt(*row, *column) : QRectF();
}

Setting HeatMapLayout::settingIn(long row, long column) const
{
    Setting setting;
    if (m_rows)
        setting.set(m_rows->parameter.name, m_rows->values[row]);
    return setting.with(m_columns.parameter.name, m_columns.values[column]);
}

std::optional<Setting> HeatMapLayout::settingAt(QPointF point) const
{
    const auto column = static_cast<long>(std::floor((point.x() - m_area.left()) / cellSize().width()));
    const auto row = static_cast<long>(std::floor((point.y() - m_area.top()) / cellSize().height()));
    if (column < 0 || column >= std::ssize(m_columns.values) || row < 0 || row >= rowCount())
        return std::nullopt;
    return settingIn(row, column);
}

Setting HeatMapLayout::stepped(const Setting& from, int rows, int columns) const
{
    const auto step = [&](const SweepAxis* axis, int steps, long count) {
        return std::clamp(std::lround(positionOn(axis, from).value_or(0)) + steps, 0L, count - 1);
    };
    return settingIn(step(m_rows, rows, rowCount()), step(&m_columns, columns, std::ssize(m_columns.values)));
}

std::vector<const SweepRow*> rowsShown(const Sweep& sweep)
{
    std::size_t sharing = 1;
    for (std::size_t axis = 2; axis < sweep.axes.size(); ++axis)
        sharing *= sweep.axes[axis].values.size();
    const auto rank = [&](const SweepRow& row) {
        return std::tuple(!sweep.isAllowed(row), !row.works(), !row.isAbandoned, row.cost);
    };
    std::vector<const SweepRow*> shown;
    for (auto rest = sweep.range(); !rest.empty(); rest = rest.subspan(sharing))
        shown.push_back(&*std::ranges::min_element(rest.first(sharing), {}, rank));
    return shown;
}

double heatOf(double ratio, double worst)
{
    return ratio > 1 ? std::min(1.0, std::log(ratio) / std::log(worst)) : 0;
}

} // namespace gridtune::ui
