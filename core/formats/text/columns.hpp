#pragma once

#include "core/base/error.hpp"
#include "core/base/names.hpp"

#include <span>

namespace gridtune {

/// What a column of a recording means.
enum class Role {
    Frame,
    Time,
    Id,
    Layer,
    X,
    Y,
    Z,
    Left,
    Top,
    Radius,
    Width,
    Height,
    Depth,
    XMin,
    YMin,
    ZMin,
    XMax,
    YMax,
    ZMax,
    Position, ///< Two or three numbers in one cell.
    Angle,
    Active
};
inline constexpr Names<Role, 22> roleNames{
    {"frame", "time", "id",   "layer", "x",    "y",    "z",    "left", "top",      "radius", "w",
     "h",     "d",    "xmin", "ymin",  "zmin", "xmax", "ymax", "zmax", "position", "angle",  "active"}};

/// The role like `first`, which is X, Width, XMin or XMax, along another axis.
constexpr Role along(int axis, Role first)
{
    return static_cast<Role>(static_cast<int>(first) + axis);
}

/// Whether the role is read only in 3D, or on the plane xz.
constexpr bool isAlongZ(Role role)
{
    return role == Role::Z || role == Role::Depth || role == Role::ZMin || role == Role::ZMax;
}

/// What a header's name for a column says of it.
std::optional<Role> roleOf(std::string_view name);

/// Which column has each role.
class Columns {
public:
    /// Ignores unknown names and roles that have no use beside the others, and refuses two columns for one
    /// role.
    static Result<Columns> fromHeader(std::span<const std::string> names, bool is3d = false);
    /// From a list such as "frame,id,x,_,y".
    static Result<Columns> fromList(std::string_view list, bool is3d = false);
    /// With no checks, so it may lack even a position.
    static Columns firstOfEach(std::span<const std::string> names);
    /// Whether the names include a position.
    static bool isHeader(std::span<const std::string> names)
    {
        return firstOfEach(names).position().has_value();
    }

    std::optional<std::size_t> of(Role role) const { return m_columns[static_cast<std::size_t>(role)]; }
    bool has(Role role) const { return of(role).has_value(); }
    /// The two roles that place an object: x and y, left and top, xmin and ymin, or else the position twice.
    std::optional<std::pair<Role, Role>> position() const;
    /// A role that both have, but in different columns.
    std::optional<Role> placedElsewhereIn(const Columns& other) const;
    /// The role that places an object along an axis of the file.
    Role positionAlong(int axis) const;
    /// Whether objects have a place along z, and a size too if `needsDepth`.
    Result<> checkAlongZ(bool needsDepth) const;
    /// As `fromList` takes it, with "_" in place of `skipped`.
    std::string listWithout(Role skipped) const;

private:
    void set(Role role, std::optional<std::size_t> column)
    {
        m_columns[static_cast<std::size_t>(role)] = column;
    }
    Result<> checkComplete() const;
    Result<> checkTogether(Role one, Role other) const;

    std::array<std::optional<std::size_t>, roleNames.all.size()> m_columns;
};

} // namespace gridtune
