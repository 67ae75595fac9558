#pragma once

#include "core/scene/error.hpp"
#include "core/scene/names.hpp"

#include <span>

namespace gridtune {

/// What a column of a recording means.
enum class Role { Frame, Time, Id, Layer, X, Y, Z, Left, Top, Radius, Width, Height, XMin, YMin, XMax, YMax };
inline constexpr Names<Role, 16> roleNames{{"frame", "time", "id", "layer", "x", "y", "z", "left", "top",
                                            "radius", "w", "h", "xmin", "ymin", "xmax", "ymax"}};

/// Which column has each role.
class Columns {
public:
    /// Ignores unknown names, and refuses two columns for one role.
    static Result<Columns> fromHeader(std::span<const std::string> names);
    /// From a list such as "frame,id,x,_,y".
    static Result<Columns> fromList(std::string_view list);
    /// Whether the names include a position.
    static bool isHeader(std::span<const std::string> names);

    std::optional<std::size_t> of(Role role) const { return m_columns[static_cast<std::size_t>(role)]; }
    bool has(Role role) const { return of(role).has_value(); }
    /// The two roles that place an object: x and y, left and top, or xmin and ymin.
    std::optional<std::pair<Role, Role>> position() const;

private:
    Result<> checkComplete() const;

    std::array<std::optional<std::size_t>, roleNames.all.size()> m_columns;
};

} // namespace gridtune
