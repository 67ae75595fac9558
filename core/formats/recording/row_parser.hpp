#pragma once

#include "core/formats/recording/clock_time.hpp"
#include "core/formats/recording/shape_parser.hpp"
#include "core/formats/recording/table_layout.hpp"

namespace gridtune {

/// Reads the values of a recording's rows, one row at a time.
class RowParser {
public:
    RowParser(const TableLayout& layout, ImportOptions options);
    RowParser(const RowParser&) = delete;
    RowParser& operator=(const RowParser&) = delete;

    const Columns& columns() const { return m_cells.columns(); }
    const ShapeParser& shapes() const { return m_shapes; }
    /// The fields that a row needs to have every role.
    std::size_t fullWidth() const { return m_fullWidth; }
    void setColumns(const Columns& columns);

    /// Whether the row's object is switched off. Its other values then do not matter.
    bool isInactive(const TextRow& row);
    /// The error makes it a bad row. The values point into `row`.
    Result<RowValues> parse(const TextRow& row, bool mayHaveUndecodedBytes = false);
    /// After the last row: fails if the numbers were ambiguous, and otherwise adds its notes.
    Result<> finish(ImportReport& report) const;

private:
    RowKind kind();
    std::uint16_t nearestCount();
    void checkWidth(RowKind kind);
    double frame();
    void rejectUndecoded();

    std::optional<char> m_separator;
    std::size_t m_headerWidth;
    ImportOptions m_options;
    RowCells m_cells;
    ShapeParser m_shapes;
    ClockReader m_clock;
    std::size_t m_fullWidth = 0;
    std::string m_frameDigits; ///< The latest frame that reads the same under any decimal mark.
    double m_frameOfDigits = 0;
    std::string m_unknownActive; ///< For a note, about the first flag that means nothing.
};

} // namespace gridtune
