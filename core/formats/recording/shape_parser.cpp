#include "core/formats/recording/shape_parser.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_checks.hpp"
#include "core/formats/text/field.hpp"

#include <fmt/format.h>

#include <numbers>

namespace gridtune {

ShapeParser::ShapeParser(RowCells& cells, const ImportOptions& options)
    : m_cells(cells), m_options(options), m_isOnXz(options.plane == Plane::Xz && !options.is3d)
{
    followColumns();
}

void ShapeParser::followColumns()
{
    using enum ColumnRole;
    const Columns& columns = m_cells.columns();
    m_position = {columns.positionAlong(0), columns.positionAlong(1), columns.positionAlong(2)};
    m_size = {Width, m_isOnXz && columns.has(Depth) ? Depth : Height, Depth};
}

RecordedShape ShapeParser::shape(RowKind kind)
{
    if (isQueryRow(kind))
        return queryShape(kind);
    return m_position[0] == ColumnRole::XMin ? corners() : shapeAt(position(), true);
}

RecordedShape ShapeParser::shapeAt(Point at, bool isObject)
{
    using enum ColumnRole;
    const bool fromCorner = m_position[0] == Left || m_options.origin == Anchor::Corner;
    bool hasRadius = !m_cells.text(Radius).empty();
    bool hasSize = !m_cells.text(Width).empty() || !m_cells.text(Height).empty() ||
                   (m_options.is3d && !m_cells.text(Depth).empty());
    if (!isObject) {
        hasSize = m_cells.hasValue(Width) || m_cells.hasValue(Height);
        hasRadius = m_cells.hasValue(Radius);
    } else if (hasRadius && hasSize) {
        hasSize = !isNoValue(m_cells.text(Width)) || !isNoValue(m_cells.text(Height));
        hasRadius = !hasSize || !isNoValue(m_cells.text(Radius));
    }

    if (hasSize) {
        if (hasRadius)
            m_cells.reject({"the row has both a radius and a size"});
        const Point size{m_cells.coordinate(m_size[0]), m_cells.coordinate(m_size[1]),
                         m_options.is3d ? m_cells.coordinate(m_size[2]) : 0};
        const Bounds box = fromCorner ? Bounds{at, at + size} : centered(at, size);
        return spanning(box.min, box.max);
    }
    const double usual = isObject ? m_options.radius.value_or(0) : 0;
    const double reach = hasRadius ? radius() : usual;
    m_hasSizeless = m_hasSizeless || (!hasRadius && isObject && !m_options.radius && !m_cells.error());
    return Ball{fromCorner ? at + diagonal(reach, dimensions()) : at, reach};
}

/// Where objects are given by their corners, a query may have an x and a y in their place.
RecordedShape ShapeParser::queryShape(RowKind kind)
{
    const bool hasCorners = m_position[0] == ColumnRole::XMin;
    const bool hasPoint = hasCorners && m_cells.hasValue(ColumnRole::X);
    if (kind == RowKind::Overlap && hasCorners && (!hasPoint || m_cells.hasValue(ColumnRole::XMin)))
        return corners();
    const Point at = hasPoint ? point(ColumnRole::X) : position();
    if (kind == RowKind::Overlap)
        return shapeAt(at, false);
    if (kind == RowKind::Nearest)
        return Ball{at, range()};
    if (m_thickRay.empty() && parseNumber(m_cells.text(ColumnRole::Radius)).value_or(0) > 0)
        m_thickRay =
            m_cells.describe(ColumnRole::Radius, "radius", "ignored, because a ray has no thickness");
    return Bounds{at, rayEnd()};
}

Point ShapeParser::rayEnd()
{
    for (int axis = 0; axis < dimensions(); ++axis) {
        if (const ColumnRole role = along(fileAxis(axis), ColumnRole::ToX); !m_cells.hasValue(role))
            m_cells.reject({fmt::format("is missing, and a ray needs its end in {} and {}",
                                        m_options.is3d ? "to_x, to_y" : "to_x",
                                        m_options.is3d || m_isOnXz ? "to_z" : "to_y")},
                           role);
    }
    return point(ColumnRole::ToX);
}

double ShapeParser::radius()
{
    const double value = m_cells.coordinate(ColumnRole::Radius);
    if (value < 0)
        m_cells.reject(checkExtent(value).error(), ColumnRole::Radius);
    return value;
}

/// For a search with no range, games pass infinity or the largest number that they have.
double ShapeParser::range()
{
    const std::string word = inLowerCase(m_cells.text(ColumnRole::Radius));
    const bool isInfinite =
        !m_cells.hasValue(ColumnRole::Radius) || word == "inf" || word == "infinity" || word == "\u221E";
    return isInfinite || m_cells.number(ColumnRole::Radius) > limits::coordinate ? HUGE_VAL : radius();
}

Bounds ShapeParser::corners()
{
    const Bounds box{point(ColumnRole::XMin), point(ColumnRole::XMax)};
    for (int axis = 0; axis < dimensions(); ++axis) {
        if (box.min[axis] > box.max[axis])
            m_cells.reject(
                {fmt::format("is above {}", roleNames.of(along(fileAxis(axis), ColumnRole::XMax)))},
                along(fileAxis(axis), ColumnRole::XMin));
    }
    return box;
}

Point ShapeParser::position()
{
    if (m_position[0] != ColumnRole::Position)
        return {m_cells.coordinate(m_position[0]), m_cells.coordinate(m_position[fileAxis(1)]),
                m_options.is3d ? m_cells.coordinate(m_position[2]) : 0};

    const std::string_view cell = m_cells.text(ColumnRole::Position);
    m_vector = splitVector(cell).value_or(VectorText());
    const bool needsZ = m_options.is3d || m_isOnXz;
    if (m_vector.size != 3 && (m_vector.size != 2 || needsZ)) {
        m_cells.reject({inQuotes(cell) + (needsZ ? " is not three numbers" : " is not two or three numbers")},
                       ColumnRole::Position);
        return {};
    }
    // An engine prints a vector with its own decimal mark, whatever that of the file's other numbers.
    Point point;
    for (int axis = 0; axis < dimensions(); ++axis) {
        const auto number = parseNumber(m_vector.parts[fileAxis(axis)]);
        if (const auto checked = number.and_then(checkCoordinate); !checked)
            m_cells.reject(checked.error(), ColumnRole::Position);
        point[axis] = number.value_or(0);
    }
    return point;
}

Point ShapeParser::point(ColumnRole first)
{
    Point point;
    for (int axis = 0; axis < dimensions(); ++axis)
        point[axis] = m_cells.coordinate(along(fileAxis(axis), first));
    return point;
}

double ShapeParser::angle(bool isBox)
{
    const std::string_view cell = m_cells.text(ColumnRole::Angle);
    if (!m_cells.hasValue(ColumnRole::Angle))
        return 0;
    if (isBox && !resemblesNumber(cell) && !isSpreadsheetError(cell)) {
        if (m_unknownAngle.empty())
            m_unknownAngle =
                m_cells.describe(ColumnRole::Angle, "angle", "not one number, so such boxes are not turned");
        return 0;
    }
    // That of a circle changes nothing, but shows the unit.
    const double value = isBox ? m_cells.coordinate(ColumnRole::Angle) : parseNumber(cell).value_or(0);
    if (m_cells.error())
        return 0;
    m_largestAngle = std::max(m_largestAngle, std::abs(value));
    m_hasTurnedBox = m_hasTurnedBox || (isBox && value != 0);
    return isBox ? value : 0;
}

std::string_view ShapeParser::positionText(int axis) const
{
    return m_position[axis] == ColumnRole::Position ? m_vector.parts[axis] : m_cells.text(m_position[axis]);
}

std::optional<AngleUnit> ShapeParser::likelyAngleUnit() const
{
    constexpr double rounding = 0.01;
    if (!m_hasTurnedBox)
        return std::nullopt;
    return m_largestAngle <= 2 * std::numbers::pi + rounding ? AngleUnit::Radians : AngleUnit::Degrees;
}

void ShapeParser::addNotes(ImportReport& report) const
{
    if (m_hasSizeless)
        report.remark("objects with no size are read as points", "give them one with --radius");
    if (!m_thickRay.empty())
        report.remark(m_thickRay);
    if (!m_unknownAngle.empty())
        report.doubt(m_unknownAngle, "to ignore the column, give it _ in --columns");
}

} // namespace gridtune
