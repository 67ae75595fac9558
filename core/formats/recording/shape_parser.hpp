#pragma once

#include "core/formats/recording/import_report.hpp"
#include "core/formats/recording/packed_rows.hpp"
#include "core/formats/recording/row_cells.hpp"
#include "core/formats/text/vector_text.hpp"

namespace gridtune {

/// Reads the shape of the row that some cells are on, be it an object or a query.
class ShapeParser {
public:
    /// Both must outlive it.
    ShapeParser(RowCells& cells, const ImportOptions& options);

    /// After the cells have got other columns.
    void followColumns();
    /// As `RowValues` holds it.
    RecordedShape shape(RowKind kind);
    double angle(bool isBox);

    /// The role that places an object along an axis of the file.
    ColumnRole positionRole(int axis) const { return m_position[axis]; }
    /// The latest row's position along an axis of the file, as text. Empty if it has none.
    std::string_view positionText(int axis) const;
    /// By the size of the angles so far. Nothing if no box is turned.
    std::optional<AngleUnit> likelyAngleUnit() const;
    void addNotes(ImportReport& report) const;

private:
    /// A box or a ball, by the row's cells for a size.
    RecordedShape shapeAt(Point at, bool isObject);
    RecordedShape queryShape(RowKind kind);
    Bounds corners();
    Point position();
    /// Of the roles like `first` along each axis.
    Point point(ColumnRole first);
    Point rayEnd();
    double radius();
    double range();
    /// The file's axis for one of the scene's.
    int fileAxis(int axis) const { return axis == 1 && m_isOnXz ? 2 : axis; }
    int dimensions() const { return m_options.is3d ? 3 : 2; }

    RowCells& m_cells;
    const ImportOptions& m_options;
    bool m_isOnXz;
    std::array<ColumnRole, 3> m_position{}; ///< Along each axis of the file.
    std::array<ColumnRole, 3> m_size{};     ///< Along each axis of the scene.
    VectorText m_vector;                    ///< This row's position, if that is one cell.
    bool m_hasSizeless = false;
    bool m_hasTurnedBox = false;
    double m_largestAngle = 0;
    // For notes, about the first such row.
    std::string m_unknownAngle;
    std::string m_thickRay;
};

} // namespace gridtune
