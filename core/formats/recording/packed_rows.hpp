#pragma once

#include "core/scene/frame.hpp"

#include <deque>

namespace gridtune {

using RecordedShape = std::variant<Ball, Bounds>;

/// What a row's `query` cell says. The first two are objects.
enum class RowKind : std::uint8_t { Stored, Self, Overlap, Ray, First, Nearest };
inline constexpr Names<RowKind, 6> rowKindNames{{"", "self", "overlap", "ray", "first", "nearest"}};

constexpr bool isQueryRow(RowKind kind)
{
    return kind > RowKind::Self;
}

/// One row of a recording.
struct RowValues {
    /// A ray runs from a box's `min` to its `max`, which may be the lesser. A nearest query is the ball of
    /// its range.
    RecordedShape shape;
    double frame = 0;
    std::string_view id; ///< Empty if the rows have none, or a query has no owner.
    std::string_view layer;
    double angle = 0; ///< Of a box, in the file's unit.
    RowKind kind = RowKind::Stored;
    std::uint16_t nearestCount = 1;
};

/// A recording's rows in the order of its file. Each takes 48 bytes, with 16 more in 3D and 8 for an angle.
class PackedRows {
public:
    struct Label {
        std::uint32_t line = 0;
        std::uint32_t frame = 0; ///< Counted in the order of first appearance.
        Id slot = 0;
        std::uint16_t layer = 0;
        RowKind kind = RowKind::Stored;
        bool isBox = false;
    };
    /// A box's minimum and maximum along one axis; or a ball's centre along it, and its radius.
    using Extent = std::array<double, 2>;

    explicit PackedRows(bool is3d) : m_is3d(is3d) {}

    static Extent extentOf(const RecordedShape& shape, int axis);

    std::uint32_t size() const { return static_cast<std::uint32_t>(m_rows.size()); }
    /// Sets `isBox` itself. Only a box has an `angle`.
    void add(const RecordedShape& shape, double angle, Label label);
    const Label& labelOf(std::uint32_t row) const { return m_rows[row].label; }
    Label& labelOf(std::uint32_t row) { return m_rows[row].label; }
    Geometry geometryOf(std::uint32_t row) const;
    /// The same as those of its geometry, and quicker.
    Bounds boundsOf(std::uint32_t row) const;

    /// `extents` has one for each row.
    void replaceY(const std::deque<Extent>& extents);
    /// Angles are in degrees, unless this is called once after the last row.
    void convertAnglesFromRadians();

private:
    struct PackedRow {
        Extent x;
        Extent y;
        Label label;
    };

    double angleOf(std::uint32_t row) const { return row < m_angles.size() ? m_angles[row] : 0; }
    RecordedShape shapeOf(std::uint32_t row) const;

    // A vector would need twice the memory for a moment each time that it grew.
    std::deque<PackedRow> m_rows;
    std::deque<Extent> m_z;
    std::deque<double> m_angles; ///< Up to the last that is not 0.
    bool m_is3d;
};

} // namespace gridtune
