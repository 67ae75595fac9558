#include "core/formats/row_parser.hpp"

#include "core/formats/field.hpp"
#include "core/scene/scene_check.hpp"

#include <fmt/core.h>

#include <cmath>

namespace gridtune {

Result<RowParser::Values> RowParser::parse(const TextRow& row)
{
    m_row = &row;
    m_error.reset();
    const char decimalMark = m_decimalMark;
    checkWidth();
    Values values{shape(), 0, unguarded(text(Role::Id)), unguarded(text(Role::Layer))};
    if (m_layout.columns.has(Role::Frame))
        values.frame = number(Role::Frame);
    else if (m_layout.columns.has(Role::Time))
        values.frame = number(Role::Time);
    if (m_layout.columns.has(Role::Frame) && std::abs(values.frame) >= 0x1p53)
        reject("is too large to tell from the next frame; call the column time", Role::Frame);
    if (m_layout.columns.has(Role::Id) && values.id.empty())
        reject("is empty", Role::Id);
    if (values.layer.empty())
        values.layer = defaultLayerName;
    if (m_error) {
        m_decimalMark = decimalMark;
        return fail(*m_error);
    }
    watchZ();
    return values;
}

Warnings RowParser::notes() const
{
    Warnings notes = m_layout.notes;
    if (m_hasSizeless)
        notes.emplace_back("objects with no size are read as points; give them one with --radius");
    if (m_zVaries)
        notes.emplace_back("the z column varies, but only x and y are read; add --3d to read it too");
    if (m_decimalMark == ',' && m_layout.separator != ';')
        notes.emplace_back("commas in numbers are read as decimal marks");
    return notes;
}

/// A row of another width than the header has probably slipped, and would put numbers in the wrong roles.
void RowParser::checkWidth()
{
    const std::vector<std::string>& fields = m_row->fields;
    const std::size_t wanted = m_layout.headerWidth;
    const auto surplus = std::span(fields).subspan(std::min(wanted, fields.size()));
    const bool tooLong = wanted > 0 && !std::ranges::all_of(surplus, &std::string::empty);
    if (tooLong || (m_layout.separator == ' ' && fields.size() < wanted))
        reject(fmt::format("the row has {} values, but the header has {}", fields.size(), wanted));

    // Some programs leave off the empty values at the end of a row, such as the size of a circle.
    const bool hasSize = !text(Role::Radius).empty() || !text(Role::Width).empty();
    for (std::size_t index = 0; index < roleNames.all.size(); ++index) {
        const auto role = static_cast<Role>(index);
        const bool optional =
            (isAlongZ(role) && !m_options.is3d) || (hasSize && role >= Role::Radius && role <= Role::Depth);
        if (!optional && m_layout.columns.of(role).value_or(0) >= fields.size())
            reject("is missing, because the row ends early", role);
    }
}

std::variant<Ball, Bounds> RowParser::shape()
{
    const auto [xRole, yRole] = *m_layout.columns.position();
    if (xRole == Role::XMin)
        return corners();
    const Point at{coordinate(xRole), coordinate(yRole), m_options.is3d ? coordinate(Role::Z) : 0};
    const bool fromCorner = xRole == Role::Left || m_options.origin == Anchor::Corner;
    const bool hasRadius = !text(Role::Radius).empty();

    if (!text(Role::Width).empty() || !text(Role::Height).empty() || !text(Role::Depth).empty()) {
        if (hasRadius)
            reject("the row has both a radius and a size");
        const Point size = point(Role::Width);
        const Bounds box = fromCorner ? Bounds{at, at + size} : centered(at, size);
        return spanning(box.min, box.max);
    }
    const double radius = hasRadius ? coordinate(Role::Radius) : m_options.radius.value_or(0);
    if (const auto checked = checkExtent(radius); !checked)
        reject(checked.error().cause, Role::Radius);
    m_hasSizeless = m_hasSizeless || (!hasRadius && !m_options.radius && !m_error);
    return Ball{fromCorner ? at + diagonal(radius, dimensions()) : at, radius};
}

Bounds RowParser::corners()
{
    const Bounds box{point(Role::XMin), point(Role::XMax)};
    for (int axis = 0; axis < dimensions(); ++axis) {
        if (box.min[axis] > box.max[axis])
            reject(fmt::format("is above {}", roleNames.of(along(axis, Role::XMax))),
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
    const auto column = m_layout.columns.of(role);
    return column && *column < m_row->fields.size() ? m_row->fields[*column] : std::string_view();
}

double RowParser::number(Role role)
{
    const std::string_view field = text(role);
    const auto value = parseNumber(field);
    if (!value) {
        reject(field.empty() ? "is empty" : value.error().cause, role);
        return 0;
    }
    // With both marks in one file, one of them groups thousands.
    if (const std::size_t mark = field.find_first_of(".,"); mark != std::string_view::npos) {
        if (m_decimalMark != 0 && m_decimalMark != field[mark])
            reject(fmt::format("{} is unclear, because the decimal mark so far is '{}'", inQuotes(field),
                               m_decimalMark),
                   role);
        m_decimalMark = field[mark];
    }
    return *value;
}

double RowParser::coordinate(Role role)
{
    const double value = number(role);
    if (const auto checked = checkCoordinate(value); !checked)
        reject(checked.error().cause, role);
    return value;
}

void RowParser::reject(std::string cause, std::optional<Role> role)
{
    if (!m_error)
        m_error = Error{std::move(cause), std::string(role ? roleNames.of(*role) : ""), m_row->line};
}

void RowParser::watchZ()
{
    const std::string_view field = text(m_layout.columns.has(Role::Z) ? Role::Z : Role::ZMin);
    if (m_zVaries || m_options.is3d || field.empty())
        return;
    if (const auto z = parseNumber(field)) {
        m_zVaries = m_firstZ.value_or(*z) != *z;
        m_firstZ = *z;
    }
}

} // namespace gridtune
