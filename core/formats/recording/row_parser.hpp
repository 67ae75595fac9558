#pragma once

#include "core/formats/recording/recording_builder.hpp"
#include "core/formats/recording/table_layout.hpp"
#include "core/formats/text/number_reader.hpp"

namespace gridtune {

/// Reads the values of a recording's rows, one row at a time.
class RowParser {
public:
    RowParser(const TableLayout& layout, ImportOptions options);

    const Columns& columns() const { return m_layout.columns; }
    /// The fields that a row needs to have every role.
    std::size_t fullWidth() const { return m_fullWidth; }
    void setColumns(const Columns& columns);

    /// The error makes it a bad row. The values point into `row`.
    Result<RowValues> parse(const TextRow& row);
    /// After the last row: fails if the numbers were ambiguous, and otherwise adds its notes.
    Result<> finish(ImportReport& report) const;

private:
    void checkWidth();
    double frame();
    RecordedShape shape();
    Bounds corners();
    /// Of the roles like `first` along each axis.
    Point point(Role first);
    int dimensions() const { return m_options.is3d ? 3 : 2; }
    std::string_view text(Role role) const;
    double number(Role role);
    double coordinate(Role role);
    void reject(Error error, std::optional<Role> role = {});
    void watchZ();

    TableLayout m_layout;
    ImportOptions m_options;
    NumberReader m_numbers;
    std::pair<Role, Role> m_position;
    std::size_t m_fullWidth = 0;
    const TextRow* m_row = nullptr;
    std::optional<Error> m_error; ///< The first in this row.
    std::optional<double> m_firstZ;
    bool m_zVaries = false;
    bool m_hasSizeless = false;
};

} // namespace gridtune
