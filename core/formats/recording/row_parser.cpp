#include "core/formats/recording/row_parser.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_checks.hpp"
#include "core/formats/text/field.hpp"
#include "core/formats/text/separator.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace gridtune {
namespace {

/// What R, NumPy and others write in place of an empty cell.
bool isNoValue(std::string_view field)
{
    return field == "NA" || field == "NaN" || field == "nan" || field == "null" || field == "None";
}

/// Spreadsheets save TRUE and FALSE in their own language.
std::optional<bool> parseFlag(std::string_view field)
{
    constexpr std::string_view on = " true t yes y on wahr vrai verdadero verdadeiro vero waar ";
    constexpr std::string_view off = " false f no n off falsch faux falso onwaar ";
    if (field.empty() || field == "1" || isNoValue(field))
        return true;
    std::string word = fmt::format(" {} ", field);
    for (char& character : word)
        character =
            character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
    if (on.find(word) < on.size() || off.find(word) < off.size())
        return on.find(word) < on.size();
    const auto number = parseNumber(field);
    return number ? std::optional(*number != 0) : std::nullopt;
}

} // namespace

RowParser::RowParser(const TableLayout& layout, ImportOptions options)
    : m_layout(layout),
      m_options(std::move(options)),
      m_numbers(usualDecimalMark(layout.separator.value_or(',')), m_options.decimal),
      m_isOnXz(m_options.plane == Plane::Xz && !m_options.is3d)
{
    setColumns(layout.columns);
}

void RowParser::setColumns(const Columns& columns)
{
    m_layout.columns = columns;
    m_position = {columns.positionAlong(0), columns.positionAlong(1), columns.positionAlong(2)};
    m_size = {Role::Width, m_isOnXz && columns.has(Role::Depth) ? Role::Depth : Role::Height, Role::Depth};
    for (std::size_t role = 0; role < roleNames.all.size(); ++role)
        m_fullWidth = std::max(m_fullWidth, columns.of(static_cast<Role>(role)).value_or(0) + 1);
}

bool RowParser::isInactive(const TextRow& row)
{
    if (!columns().has(Role::Active) || !row.problem.empty())
        return false;
    m_row = &row;
    m_error.reset();
    checkWidth();
    const auto isActive = m_error ? true : parseFlag(trimmed(text(Role::Active)));
    if (!isActive)
        keepFirstUnknown(m_unknownActive, Role::Active, "neither true nor false, so such rows are kept");
    return !isActive.value_or(true);
}

Result<RowValues> RowParser::parse(const TextRow& row, bool mayHaveUndecodedBytes)
{
    if (!row.problem.empty())
        return fail(row.problem, {}, row.line);
    m_row = &row;
    m_error.reset();
    const NumberReader::Evidence before = m_numbers.evidence();
    checkWidth();
    if (mayHaveUndecodedBytes)
        rejectUndecoded();
    RowValues values{shape(), frame(), unguarded(text(Role::Id)), unguarded(text(Role::Layer))};
    if (columns().has(Role::Id) && values.id.empty())
        reject({"is empty"}, Role::Id);
    if (columns().has(Role::Angle))
        values.angle = angle(std::holds_alternative<Bounds>(values.shape));
    if (m_error) {
        m_numbers.revertTo(before);
        return fail(std::move(*m_error));
    }
    return values;
}

std::string_view RowParser::positionText(int axis) const
{
    return m_position[axis] == Role::Position ? m_vector.parts[axis] : text(m_position[axis]);
}

std::optional<AngleUnit> RowParser::likelyAngleUnit() const
{
    constexpr double rounding = 0.01;
    if (!m_hasTurnedBox)
        return std::nullopt;
    return m_largestAngle <= 2 * std::numbers::pi + rounding ? AngleUnit::Radians : AngleUnit::Degrees;
}

Result<> RowParser::finish(ImportReport& report) const
{
    if (m_hasSizeless)
        report.remark("objects with no size are read as points", "give them one with --radius");
    for (const std::string& cause : {m_unknownActive, m_unknownAngle}) {
        if (!cause.empty())
            report.doubt(cause, "to ignore the column, give it _ in --columns");
    }
    if (m_numbers.evidence().mark == ',' && m_layout.separator != ';' && !m_options.decimal)
        report.remark("commas in numbers are read as decimal marks");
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
        const bool optional = (isAlongZ(role) && !m_options.is3d) || role > Role::Position ||
                              (hasSize && role >= Role::Radius && role <= Role::Depth);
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
        if (time.find(':') == std::string_view::npos)
            return columns().has(Role::Time) ? number(Role::Time) : 0;
        const auto seconds = m_clock.read(time);
        if (!seconds)
            reject({inQuotes(time) +
                    (time.find('/') <= 2
                         ? " could have its day or its month first; write it as 2031-04-05 06:07:08"
                         : " is not a time such as 1:02.5 or 2031-04-05T06:07:08")},
                   Role::Time);
        return seconds.value_or(0);
    }
    const double frame = number(Role::Frame);
    if (std::abs(frame) >= 0x1p53)
        reject({"is too large to tell from the next frame; call the column time"}, Role::Frame);
    return frame;
}

RecordedShape RowParser::shape()
{
    if (m_position[0] == Role::XMin)
        return corners();
    const Point at = position();
    const bool fromCorner = m_position[0] == Role::Left || m_options.origin == Anchor::Corner;
    bool hasRadius = !text(Role::Radius).empty();
    bool hasSize = !text(Role::Width).empty() || !text(Role::Height).empty() ||
                   (m_options.is3d && !text(Role::Depth).empty());
    if (hasRadius && hasSize) {
        hasSize = !isNoValue(text(Role::Width)) || !isNoValue(text(Role::Height));
        hasRadius = !hasSize || !isNoValue(text(Role::Radius));
    }

    if (hasSize) {
        if (hasRadius)
            reject({"the row has both a radius and a size"});
        const Point size{coordinate(m_size[0]), coordinate(m_size[1]),
                         m_options.is3d ? coordinate(m_size[2]) : 0};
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
            reject({fmt::format("is above {}", roleNames.of(along(fileAxis(axis), Role::XMax)))},
                   along(fileAxis(axis), Role::XMin));
    }
    return box;
}

Point RowParser::position()
{
    if (m_position[0] != Role::Position)
        return {coordinate(m_position[0]), coordinate(m_position[fileAxis(1)]),
                m_options.is3d ? coordinate(m_position[2]) : 0};

    const std::string_view cell = text(Role::Position);
    m_vector = splitVector(cell).value_or(VectorText());
    const bool needsZ = m_options.is3d || m_isOnXz;
    if (m_vector.size != 3 && (m_vector.size != 2 || needsZ)) {
        reject({inQuotes(cell) + (needsZ ? " is not three numbers" : " is not two or three numbers")},
               Role::Position);
        return {};
    }
    // An engine prints a vector with its own decimal mark, whatever that of the file's other numbers.
    Point point;
    for (int axis = 0; axis < dimensions(); ++axis) {
        const auto number = parseNumber(m_vector.parts[fileAxis(axis)]);
        if (const auto checked = number.and_then(checkCoordinate); !checked)
            reject(checked.error(), Role::Position);
        point[axis] = number.value_or(0);
    }
    return point;
}

Point RowParser::point(Role first)
{
    Point point;
    for (int axis = 0; axis < dimensions(); ++axis)
        point[axis] = coordinate(along(fileAxis(axis), first));
    return point;
}

double RowParser::angle(bool isBox)
{
    const std::string_view cell = text(Role::Angle);
    if (cell.empty() || isNoValue(cell))
        return 0;
    if (isBox && !resemblesNumber(cell) && !isSpreadsheetError(cell)) {
        keepFirstUnknown(m_unknownAngle, Role::Angle, "not one number, so such boxes are not turned");
        return 0;
    }
    // That of a circle changes nothing, but shows the unit.
    const double value = isBox ? coordinate(Role::Angle) : parseNumber(cell).value_or(0);
    if (m_error)
        return 0;
    m_largestAngle = std::max(m_largestAngle, std::abs(value));
    m_hasTurnedBox = m_hasTurnedBox || (isBox && value != 0);
    return isBox ? value : 0;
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

void RowParser::rejectUndecoded()
{
    for (const Role role : {Role::Id, Role::Layer, Role::Frame, m_position[0], m_position[1]}) {
        if (const std::string_view cell = text(role); findUndecoded(cell) < cell.size())
            reject({.cause = fmt::format("{} is not in the encoding {}", inQuotes(cell),
                                         m_options.encoding.empty() ? "UTF-8" : m_options.encoding),
                    .remedy = "name the file's own with --encoding, such as windows-1252 or GBK"},
                   role);
    }
}

void RowParser::keepFirstUnknown(std::string& cause, Role role, std::string_view meaning) const
{
    if (cause.empty())
        cause = fmt::format("the {} in line {}, {}, is {}", role == Role::Active ? "flag" : "angle",
                            m_row->line, inQuotes(text(role)), meaning);
}

} // namespace gridtune
