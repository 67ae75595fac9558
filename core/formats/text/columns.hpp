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
    ZMax
};
inline constexpr Names<Role, 19> roleNames{{"frame", "time", "id", "layer", "x", "y", "z", "left", "top",
                                            "radius", "w", "h", "d", "xmin", "ymin", "zmin", "xmax", "ymax",
                                            "zmax"}};

/// The role like `first`, which is X, Width, XMin or XMax, along another axis.
constexpr Role along(int axis, Role first)
{
    return static_cast<Role>(static_cast<int>(first) + axis);
}

/// Whether the role is read in 3D alone.
constexpr bool isAlongZ(Role role)
{
    return role == Role::Z || role == Role::Depth || role == Role::ZMin || role == Role::ZMax;
}

/// What a header's name for a column says of it.
std::optional<Role> roleOf(std::string_view name);

/// Which column has each role.
class Columns {
public:
    /// Ignores unknown names, and refuses two columns for one role. A depth counts only in 3D and beside a
    /// width, since games give that name to other things too.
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
    /// The two roles that place an object: x and y, left and top, or xmin and ymin.
    std::optional<std::pair<Role, Role>> position() const;
    /// A role that both have, but in different columns.
    std::optional<Role> placedElsewhereIn(const Columns& other) const;

private:
    Result<> checkComplete() const;
    /// Whether each column along x has its like along z.
    Result<> checkComplete3d() const;
    Result<> checkTogether(Role one, Role other) const;

    std::array<std::optional<std::size_t>, roleNames.all.size()> m_columns;
};

} // namespace gridtune
