#pragma once

#include "core/formats/text/columns.hpp"
#include "core/formats/text/number_reader.hpp"
#include "core/formats/text/table.hpp"

namespace gridtune {

/// The cells of one row after another, by their roles. A cell that is wrong reads as 0, and the row keeps its
/// first error.
class RowCells {
public:
    RowCells(const Columns& columns, NumberReader numbers) : m_columns(columns), m_numbers(std::move(numbers))
    {
    }

    const Columns& columns() const { return m_columns; }
    void setColumns(const Columns& columns) { m_columns = columns; }
    NumberReader& numbers() { return m_numbers; }
    const NumberReader& numbers() const { return m_numbers; }

    /// `row` must stay for as long as its cells are read.
    void moveTo(const TextRow& row)
    {
        m_row = &row;
        m_error.reset();
    }
    const TextRow& row() const { return *m_row; }
    const std::optional<Error>& error() const { return m_error; }
    void reject(Error error, std::optional<ColumnRole> role = {});

    /// Empty if the table or the row has no such cell.
    std::string_view text(ColumnRole role) const
    {
        const auto column = m_columns.of(role);
        return column && *column < m_row->fields.size() ? m_row->fields[*column] : std::string_view();
    }
    /// Whether the cell is neither empty nor a word for that, such as "NA".
    bool hasValue(ColumnRole role) const;
    double number(ColumnRole role);
    double coordinate(ColumnRole role);
    /// For a note, such as: the angle in line 3, "n/a", is `meaning`.
    std::string describe(ColumnRole role, std::string_view noun, std::string_view meaning) const;

private:
    Columns m_columns;
    NumberReader m_numbers;
    const TextRow* m_row = nullptr;
    std::optional<Error> m_error;
};

} // namespace gridtune
