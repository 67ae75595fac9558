#include "core/formats/recording/row_cells.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_checks.hpp"
#include "core/formats/text/field.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridtune {

void RowCells::reject(Error error, std::optional<ColumnRole> role)
{
    if (m_error)
        return;
    error.place = role ? roleNames.of(*role) : "";
    error.line = m_row->line;
    m_error = std::move(error);
}

bool RowCells::hasValue(ColumnRole role) const
{
    return !text(role).empty() && !isNoValue(text(role));
}

double RowCells::number(ColumnRole role)
{
    const auto value = m_numbers.read(text(role), m_row->line);
    if (!value)
        reject(value.error(), role);
    return value.value_or(0);
}

double RowCells::coordinate(ColumnRole role)
{
    const double value = number(role);
    if (std::abs(value) > limits::coordinate)
        reject(checkCoordinate(value).error(), role);
    return value;
}

std::string RowCells::describe(ColumnRole role, std::string_view noun, std::string_view meaning) const
{
    return fmt::format("the {} in line {}, {}, is {}", noun, m_row->line, inQuotes(text(role)), meaning);
}

} // namespace gridtune
