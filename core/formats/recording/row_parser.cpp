#include "core/formats/recording/row_parser.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_checks.hpp"
#include "core/formats/recording/clock_time.hpp"
#include "core/formats/text/field.hpp"
#include "core/formats/text/separator.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridtune {
namespace {

/// What R, NumPy and others write in place of an empty cell.
bool isNoValue(std::string_view field)
{
    return field == "NA" || field == "NaN" || field == "nan" || field == "null" || field == "None";
}

} // namespace

RowParser::RowParser(const TableLayout& layout, ImportOptions options)
    : m_layout(layout),
      m_options(std::move(options)),
      m_numbers(usualDecimalMark(layout.separator.value_or(',')), m_options.decimal)
{
    setColumns(layout.columns);
}

void RowParser::setColumns(const Columns& columns)
{
    m_layout.columns = columns;
    m_position = *columns.position();
    for (std::size_t role = 0; role < roleNames.all.size(); ++role)
        m_fullWidth = std::max(m_fullWidth, columns.of(static_cast<Role>(role)).value_or(0) + 1);
}

Result<RowValues> RowParser::parse(const TextRow& row)
{
    if (!row.problem.empty())
        return fail(row.problem, {}, row.line);
    m_row = &row;
    m_error.reset();
    const NumberReader::Evidence before = m_numbers.evidence();
    checkWidth();
    RowValues values{shape(), frame(), unguarded(text(Role::Id)), unguarded(text(Role::Layer))};
    if (columns().has(Role::Id) && values.id.empty())
        reject({"is empty"}, Role::Id);
    if (values.layer.empty())
        values.layer = defaultLayerName;
    if (m_error) {
        m_numbers.revertTo(before);
        return fail(std::move(*m_error));
    }
    watchZ();
    return values;
}

Result<> RowParser::finish(ImportReport& report) const
{
    if (m_hasSizeless)
        report.note("objects with no size are read as points", "give them one with --radius");
    if (m_zVaries)
        report.doubt("the z column varies, but only x and y are read", "add --3d to read it too");
    if (m_numbers.evidence().mark == ',' && m_layout.separator != ';' && !m_options.decimal)
        report.note("commas in numbers are read as decimal marks");
    return m_numbers.checkSettled();
}

/// A row of another width than the header has probably slipped, and would put numbers in the wrong roles.
void RowParser::checkWidth()
{
    const std::vector<std::string>& fields = m_row->fields;
    const std::size_t wanted = m_layout.headerWidth;
    const auto surplus = std::span(fields).subspan(std::min(wanted, fields.size()));
    const bool tooLong = wanted > 0 && !std::ranges::all_of(surplus, &std::string::empty);
    if (tooLong || (m_layout.separator == ' ' && fields.size() < wanted))
        reject({fmt::format("the row has {} values, but the header has {}", fields.size(), wanted)});
    if (fields.size() >= m_fullWidth)
        return;

    // Some programs leave off the empty values at the end of a row, such as the size of a circle.
    const bool hasSize = !text(Role::Radius).empty() || !text(Role::Width).empty();
    std::optional<Role> missing;
    for (std::size_t index = 0; index < roleNames.all.size(); ++index) {
        const auto role = static_cast<Role>(index);
        const bool optional =
            (isAlongZ(role) && !m_options.is3d) || (hasSize && role >= Role::Radius && role <= Role::Depth);
        if (!optional && columns().of(role) >= fields.size() &&
            (!missing || columns().of(role) < columns().of(*missing)))
            missing = role;
    }
    if (missing)
        reject({"is missing, because the row ends early"}, missing);
}

double RowParser::frame()
{
    if (!columns().has(Role::Frame)) {
        const std::string_view time = text(Role::Time);
        if (const auto seconds = time.find(':') < time.size() ? parseClockTime(time) : std::nullopt)
            return *seconds;
        return columns().has(Role::Time) ? number(Role::Time) : 0;
    }
    const double frame = number(Role::Frame);
    if (std::abs(frame) >= 0x1p53)
        reject({"is too large to tell from the next frame; call the column time"}, Role::Frame);
    return frame;
}

RecordedShape RowParser::shape()
{
    const auto [xRole, yRole] = m_position;
    if (xRole == Role::XMin)
        return corners();
    const Point at{coordinate(xRole), coordinate(yRole), m_options.is3d ? coordinate(Role::Z) : 0};
    const bool fromCorner = xRole == Role::Left || m_options.origin == Anchor::Corner;
    bool hasRadius = !text(Role::Radius).empty();
    bool hasSize = !text(Role::Width).empty() || !text(Role::Height).empty() || !text(Role::Depth).empty();
    if (hasRadius && hasSize) {
        hasSize = !isNoValue(text(Role::Width)) || !isNoValue(text(Role::Height));
        hasRadius = !hasSize || !isNoValue(text(Role::Radius));
    }

    if (hasSize) {
        if (hasRadius)
            reject({"the row has both a radius and a size"});
        const Point size = point(Role::Width);
        const Bounds box = fromCorner ? Bounds{at, at + size} : centered(at, size);
        return spanning(box.min, box.max);
    }
    const double radius = hasRadius ? coordinate(Role::Radius) : m_options.radius.value_or(0);
    if (radius < 0)
        reject(checkExtent(radius).error(), Role::Radius);
    m_hasSizeless = m_hasSizeless || (!hasRadius && !m_options.radius && !m_error);
    return Ball{fromCorner ? at + diagonal(radius, dimensions()) : at, radius};
}

Bounds RowParser::corners()
{
    const Bounds box{point(Role::XMin), point(Role::XMax)};
    for (int axis = 0; axis < dimensions(); ++axis) {
        if (box.min[axis] > box.max[axis])
            reject({fmt::format("is above {}", roleNames.of(along(axis, Role::XMax)))},
                   along(axis, Role::XMin));
    }
    return box;
}

Point RowParser::point(Role first)
{
    Point point;
    for (int axis = 0; axis < dimensions(); ++axis)
        point[axis] = coordinate(along(axis, first));
    return point;
}

std::string_view RowParser::text(Role role) const
{
    const auto column = columns().of(role);
    return column && *column < m_row->fields.size() ? m_row->fields[*column] : std::string_view();
}

double RowParser::number(Role role)
{
    const auto value = m_numbers.read(text(role), m_row->line);
    if (!value)
        reject(value.error(), role);
    return value.value_or(0);
}

double RowParser::coordinate(Role role)
{
    const double value = number(role);
    if (std::abs(value) > limits::coordinate)
        reject(checkCoordinate(value).error(), role);
    return value;
}

void RowParser::reject(Error error, std::optional<Role> role)
{
    if (m_error)
        return;
    error.place = role ? roleNames.of(*role) : "";
    error.line = m_row->line;
    m_error = std::move(error);
}

void RowParser::watchZ()
{
    const std::string_view field = text(columns().has(Role::Z) ? Role::Z : Role::ZMin);
    if (m_zVaries || m_options.is3d || field.empty())
        return;
    if (const auto z = parseNumber(field)) {
        m_zVaries = m_firstZ.value_or(*z) != *z;
        m_firstZ = *z;
    }
}

} // namespace gridtune
