#pragma once

#include "core/formats/recording/clock_time.hpp"
#include "core/formats/recording/recording_builder.hpp"
#include "core/formats/recording/table_layout.hpp"
#include "core/formats/text/number_reader.hpp"
#include "core/formats/text/vector_text.hpp"

namespace gridtune {

/// Reads the values of a recording's rows, one row at a time.
class RowParser {
public:
    RowParser(const TableLayout& layout, ImportOptions options);

    const Columns& columns() const { return m_layout.columns; }
    /// The fields that a row needs to have every role.
    std::size_t fullWidth() const { return m_fullWidth; }
    void setColumns(const Columns& columns);

    /// Whether the row's object is switched off. Its other values then do not matter.
    bool isInactive(const TextRow& row);
    /// The error makes it a bad row. The values point into `row`.
    Result<RowValues> parse(const TextRow& row, bool mayHaveUndecodedBytes = false);
    /// The latest row's position along an axis of the file, as text. Empty if it has none.
    std::string_view positionText(int axis) const;
    /// By the size of the angles so far. Nothing if no box is turned.
    std::optional<AngleUnit> likelyAngleUnit() const;
    /// After the last row: fails if the numbers were ambiguous, and otherwise adds its notes.
    Result<> finish(ImportReport& report) const;

private:
    void checkWidth();
    double frame();
    RecordedShape shape();
    Bounds corners();
    Point position();
    /// Of the roles like `first` along each axis.
    Point point(Role first);
    double angle(bool isBox);
    /// The file's axis for one of the scene's.
    int fileAxis(int axis) const { return axis == 1 && m_isOnXz ? 2 : axis; }
    int dimensions() const { return m_options.is3d ? 3 : 2; }
    std::string_view text(Role role) const;
    double number(Role role);
    double coordinate(Role role);
    void reject(Error error, std::optional<Role> role = {});
    void rejectUndecoded();
    /// For a note: the first value of a column that means nothing.
    void keepFirstUnknown(std::string& cause, Role role, std::string_view meaning) const;

    TableLayout m_layout;
    ImportOptions m_options;
    NumberReader m_numbers;
    ClockReader m_clock;
    bool m_isOnXz;
    std::array<Role, 3> m_position{}; ///< Along each axis of the file.
    std::array<Role, 3> m_size{};     ///< Along each axis of the scene.
    std::size_t m_fullWidth = 0;
    const TextRow* m_row = nullptr;
    std::optional<Error> m_error; ///< The first in this row.
    VectorText m_vector;          ///< This row's position, if that is one cell.
    bool m_hasSizeless = false;
    bool m_hasTurnedBox = false;
    double m_largestAngle = 0;
    std::string m_unknownAngle;
    std::string m_unknownActive;
};

} // namespace gridtune
