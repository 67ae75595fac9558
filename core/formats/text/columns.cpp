#include "core/formats/text/columns.hpp"

#include "core/formats/text/field.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <unordered_map>

namespace gridtune {
namespace {

/// Beside `roleNames`, in lower case and without punctuation.
constexpr std::array<std::string_view, roleNames.all.size()> synonyms{
    "fr tick step frameid frameno framenr framenum framenumber frameindex",
    "t timestamp seconds timems",
    "entity entityid object objectid agent agentid trackid uid",
    "layername",
    "posx xpos positionx xposition locationx px cx centerx centrex",
    "posy ypos positiony yposition locationy py cy centery centrey",
    "posz zpos positionz zposition locationz pz cz centerz centrez",
    "",
    "",
    "r",
    "width sizex",
    "height sizey",
    "depth sizez",
    "minx",
    "miny",
    "minz",
    "maxx",
    "maxy",
    "maxz",
    "pos location",
    "rotation rot angledeg anglerad angledegrees angleradians rotationdeg rotationrad rotationdegrees "
    "rotationradians",
    "enabled isactive isenabled",
    "",
    "tox",
    "toy",
    "toz",
    "",
};

/// "Pos_X (m)" as "posx".
std::string bareName(std::string_view name)
{
    std::string bare;
    for (const char character : inLowerCase(name.substr(0, name.find_first_of("([/")))) {
        if (std::string_view(" _-.\"#\u00A0").find(character) == std::string_view::npos)
            bare += character;
    }
    return bare;
}

std::unordered_map<std::string_view, ColumnRole> rolesByName()
{
    std::unordered_map<std::string_view, ColumnRole> roles;
    for (std::size_t role = 0; role < synonyms.size(); ++role) {
        roles.emplace(roleNames.all[role], static_cast<ColumnRole>(role));
        for (const std::string_view synonym : splitAt(synonyms[role], ' '))
            roles.emplace(synonym, static_cast<ColumnRole>(role));
    }
    roles.erase("");
    return roles;
}

} // namespace

std::optional<ColumnRole> roleOf(std::string_view name)
{
    static const auto roles = rolesByName();
    const auto found = roles.find(bareName(name));
    return found == roles.end() ? std::nullopt : std::optional(found->second);
}

Result<Columns> Columns::fromHeader(std::span<const std::string> names, bool is3d)
{
    const Columns named = firstOfEach(names);
    const bool isOneCell = named.position() == std::pair(ColumnRole::Position, ColumnRole::Position);
    const auto hasUse = [&](ColumnRole role) {
        switch (role) {
        case ColumnRole::Position:
            return isOneCell;
        case ColumnRole::Z:
            return !isOneCell;
        case ColumnRole::Depth: // Games give that name to other things too.
            return named.has(ColumnRole::Width) && (isOneCell || named.has(ColumnRole::Z));
        case ColumnRole::Angle:
            return !is3d && (named.has(ColumnRole::Width) || named.has(ColumnRole::XMin));
        default:
            return !needsQueryColumn(role) || named.has(ColumnRole::Query);
        }
    };
    Columns columns;
    for (std::size_t column = 0; column < names.size(); ++column) {
        const auto role = roleOf(names[column]);
        // A log may well have both an "active" and an "enabled". The second is then an ignored column.
        if (!role || !hasUse(*role) ||
            ((role == ColumnRole::Angle || role == ColumnRole::Active) && columns.has(*role)))
            continue;
        if (columns.has(*role))
            return fail(fmt::format("both {} and {} could be {}", inQuotes(names[*columns.of(*role)]),
                                    inQuotes(names[column]), roleNames.of(*role)));
        columns.set(*role, column);
    }
    const auto has = [&](std::string_view name) { return std::ranges::count(names, name, bareName) > 0; };
    if (has("r") && has("g") && has("b"))
        return fail("r could be the radius, or the red of r, g, b");
    if (const auto complete = columns.checkComplete(); !complete)
        return fail(complete.error());
    if (const auto complete = is3d ? columns.checkAlongZ(true) : Result<>(); !complete)
        return fail(complete.error().cause + ", which 3D needs");
    return columns;
}

Result<Columns> Columns::fromList(std::string_view list, bool is3d)
{
    std::vector<std::string> names;
    for (const std::string_view name : splitAt(list, ',')) {
        if (name != "_" && !roleOf(name))
            return fail(fmt::format("{} is not a column; use _ to skip one, or: {}", inQuotes(name),
                                    roleNames.list()));
        names.emplace_back(name);
    }
    return fromHeader(names, is3d);
}

Columns Columns::firstOfEach(std::span<const std::string> names)
{
    Columns columns;
    for (std::size_t column = 0; column < names.size(); ++column) {
        if (const auto role = roleOf(names[column]); role && !columns.has(*role))
            columns.set(*role, column);
    }
    return columns;
}

std::optional<ColumnRole> Columns::placedElsewhereIn(const Columns& other) const
{
    for (std::size_t role = 0; role < m_columns.size(); ++role) {
        if (m_columns[role] && other.m_columns[role] && m_columns[role] != other.m_columns[role])
            return static_cast<ColumnRole>(role);
    }
    return std::nullopt;
}

std::optional<std::pair<ColumnRole, ColumnRole>> Columns::position() const
{
    for (const auto& roles : {std::pair(ColumnRole::XMin, ColumnRole::YMin),
                              {ColumnRole::X, ColumnRole::Y},
                              {ColumnRole::Left, ColumnRole::Top},
                              {ColumnRole::Position, ColumnRole::Position}}) {
        if (has(roles.first) && has(roles.second))
            return roles;
    }
    return std::nullopt;
}

ColumnRole Columns::positionAlong(int axis) const
{
    const auto [x, y] = *position();
    if (x == ColumnRole::Left)
        return std::array{x, y, ColumnRole::Z}[axis];
    return x == ColumnRole::Position ? x : along(axis, x);
}

std::string Columns::listWithout(ColumnRole skipped) const
{
    std::vector<std::string_view> names(*std::ranges::max(m_columns) + 1, "_");
    for (std::size_t role = 0; role < m_columns.size(); ++role) {
        if (m_columns[role] && static_cast<ColumnRole>(role) != skipped)
            names[*m_columns[role]] = roleNames.all[role];
    }
    return fmt::to_string(fmt::join(names, ","));
}

Result<> Columns::checkComplete() const
{
    constexpr std::array<std::pair<ColumnRole, ColumnRole>, 5> together{
        {{ColumnRole::Width, ColumnRole::Height},
         {ColumnRole::XMin, ColumnRole::YMin},
         {ColumnRole::XMin, ColumnRole::XMax},
         {ColumnRole::YMin, ColumnRole::YMax},
         {ColumnRole::X, ColumnRole::Y}}};
    for (const auto& [one, other] : together) {
        if (auto checked = checkTogether(one, other); !checked)
            return checked;
    }
    if (has(ColumnRole::X) && has(ColumnRole::Left) && has(ColumnRole::Top))
        return fail("both x and left could be the position");
    if (!position())
        return fail("there are no columns for x and y");
    return {};
}

Result<> Columns::checkAlongZ(bool needsDepth) const
{
    if (position()->first == ColumnRole::XMin)
        return checkTogether(ColumnRole::XMin, ColumnRole::ZMin).and_then([&] {
            return checkTogether(ColumnRole::XMax, ColumnRole::ZMax);
        });
    return checkTogether(positionAlong(0), positionAlong(2)).and_then([&] {
        return needsDepth && has(ColumnRole::Width) ? checkTogether(ColumnRole::Width, ColumnRole::Depth)
                                                    : Result<>();
    });
}

Result<> Columns::checkTogether(ColumnRole one, ColumnRole other) const
{
    if (has(one) == has(other))
        return {};
    return fail(fmt::format("there is a column for {} but none for {}", roleNames.of(has(one) ? one : other),
                            roleNames.of(has(one) ? other : one)));
}

} // namespace gridtune
