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
};

/// "Pos_X (m)" as "posx".
std::string bareName(std::string_view name)
{
    std::string bare;
    for (const char character : name.substr(0, name.find_first_of("([/"))) {
        if (character >= 'A' && character <= 'Z')
            bare += static_cast<char>(character - 'A' + 'a');
        else if (std::string_view(" _-.\"#\u00A0").find(character) == std::string_view::npos)
            bare += character;
    }
    return bare;
}

std::unordered_map<std::string_view, Role> rolesByName()
{
    std::unordered_map<std::string_view, Role> roles;
    for (std::size_t role = 0; role < synonyms.size(); ++role) {
        roles.emplace(roleNames.all[role], static_cast<Role>(role));
        for (const std::string_view synonym : splitAt(synonyms[role], ' '))
            roles.emplace(synonym, static_cast<Role>(role));
    }
    roles.erase("");
    return roles;
}

} // namespace

std::optional<Role> roleOf(std::string_view name)
{
    static const auto roles = rolesByName();
    const auto found = roles.find(bareName(name));
    return found == roles.end() ? std::nullopt : std::optional(found->second);
}

Result<Columns> Columns::fromHeader(std::span<const std::string> names, bool is3d)
{
    const Columns named = firstOfEach(names);
    const bool isOneCell = named.position() == std::pair(Role::Position, Role::Position);
    const auto hasUse = [&](Role role) {
        switch (role) {
        case Role::Position:
            return isOneCell;
        case Role::Z:
            return !isOneCell;
        case Role::Depth: // Games give that name to other things too.
            return named.has(Role::Width) && (isOneCell || named.has(Role::Z));
        case Role::Angle:
            return !is3d && (named.has(Role::Width) || named.has(Role::XMin));
        default:
            return true;
        }
    };
    Columns columns;
    for (std::size_t column = 0; column < names.size(); ++column) {
        const auto role = roleOf(names[column]);
        // A log may well have both an "active" and an "enabled". The second is then an ignored column.
        if (!role || !hasUse(*role) || (role > Role::Position && columns.has(*role)))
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

std::optional<Role> Columns::placedElsewhereIn(const Columns& other) const
{
    for (std::size_t role = 0; role < m_columns.size(); ++role) {
        if (m_columns[role] && other.m_columns[role] && m_columns[role] != other.m_columns[role])
            return static_cast<Role>(role);
    }
    return std::nullopt;
}

std::optional<std::pair<Role, Role>> Columns::position() const
{
    for (const auto& roles : {std::pair(Role::XMin, Role::YMin),
                              {Role::X, Role::Y},
                              {Role::Left, Role::Top},
                              {Role::Position, Role::Position}}) {
        if (has(roles.first) && has(roles.second))
            return roles;
    }
    return std::nullopt;
}

Role Columns::positionAlong(int axis) const
{
    const auto [x, y] = *position();
    if (x == Role::Left)
        return std::array{x, y, Role::Z}[axis];
    return x == Role::Position ? x : along(axis, x);
}

std::string Columns::listWithout(Role skipped) const
{
    std::vector<std::string_view> names(*std::ranges::max(m_columns) + 1, "_");
    for (std::size_t role = 0; role < m_columns.size(); ++role) {
        if (m_columns[role] && static_cast<Role>(role) != skipped)
            names[*m_columns[role]] = roleNames.all[role];
    }
    return fmt::to_string(fmt::join(names, ","));
}

Result<> Columns::checkComplete() const
{
    constexpr std::array<std::pair<Role, Role>, 5> together{{{Role::Width, Role::Height},
                                                             {Role::XMin, Role::YMin},
                                                             {Role::XMin, Role::XMax},
                                                             {Role::YMin, Role::YMax},
                                                             {Role::X, Role::Y}}};
    for (const auto& [one, other] : together) {
        if (auto checked = checkTogether(one, other); !checked)
            return checked;
    }
    if (has(Role::X) && has(Role::Left) && has(Role::Top))
        return fail("both x and left could be the position");
    if (!position())
        return fail("there are no columns for x and y");
    return {};
}

Result<> Columns::checkAlongZ(bool needsDepth) const
{
    if (position()->first == Role::XMin)
        return checkTogether(Role::XMin, Role::ZMin).and_then([&] {
            return checkTogether(Role::XMax, Role::ZMax);
        });
    return checkTogether(positionAlong(0), positionAlong(2)).and_then([&] {
        return needsDepth && has(Role::Width) ? checkTogether(Role::Width, Role::Depth) : Result<>();
    });
}

Result<> Columns::checkTogether(Role one, Role other) const
{
    if (has(one) == has(other))
        return {};
    return fail(fmt::format("there is a column for {} but none for {}", roleNames.of(has(one) ? one : other),
                            roleNames.of(has(one) ? other : one)));
}

} // namespace gridtune
