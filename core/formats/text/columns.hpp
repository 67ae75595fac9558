#pragma once

#include "core/base/error.hpp"
#include "core/base/names.hpp"

#include <span>

namespace gridtune {

/// What a column of a recording means.
enum class ColumnRole {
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
    Active,
    Query,
    ToX, ///< These four have a use only beside a query column.
    ToY,
    ToZ,
    K
};
inline constexpr Names<ColumnRole, 27> roleNames{
    {"frame",  "time",     "id",    "layer",  "x",     "y",    "z",    "left", "top",
     "radius", "w",        "h",     "d",      "xmin",  "ymin", "zmin", "xmax", "ymax",
     "zmax",   "position", "angle", "active", "query", "to_x", "to_y", "to_z", "k"}};

/// The role like `first`, which is X, Width, XMin, XMax or ToX, along another axis.
constexpr ColumnRole along(int axis, ColumnRole first)
{
    return static_cast<ColumnRole>(static_cast<int>(first) + axis);
}

/// Whether the role is read only in 3D, or on the plane xz.
constexpr bool isAlongZ(ColumnRole role)
{
    return role == ColumnRole::Z || role == ColumnRole::Depth || role == ColumnRole::ZMin ||
           role == ColumnRole::ZMax || role == ColumnRole::ToZ;
}

constexpr bool needsQueryColumn(ColumnRole role)
{
    return role > ColumnRole::Query;
}

/// What a header's name for a column says of it.
std::optional<ColumnRole> roleOf(std::string_view name);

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

    std::optional<std::size_t> of(ColumnRole role) const { return m_columns[static_cast<std::size_t>(role)]; }
    bool has(ColumnRole role) const { return of(role).has_value(); }
    /// The two roles that place an object: x and y, left and top, xmin and ymin, or else the position twice.
    std::optional<std::pair<ColumnRole, ColumnRole>> position() const;
    /// A role that both have, but in different columns.
    std::optional<ColumnRole> placedElsewhereIn(const Columns& other) const;
    /// The role that places an object along an axis of the file.
    ColumnRole positionAlong(int axis) const;
    /// Whether objects have a place along z, and a size too if `needsDepth`.
    Result<> checkAlongZ(bool needsDepth) const;
    /// As `fromList` takes it, with "_" in place of `skipped`.
    std::string listWithout(ColumnRole skipped) const;

private:
    void set(ColumnRole role, std::optional<std::size_t> column)
    {
        m_columns[static_cast<std::size_t>(role)] = column;
    }
    Result<> checkComplete() const;
    Result<> checkTogether(ColumnRole one, ColumnRole other) const;

    std::array<std::optional<std::size_t>, roleNames.all.size()> m_columns;
};

} // namespace gridtune
