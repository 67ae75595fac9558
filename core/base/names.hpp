#pragma once

#include "core/base/error.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace gridtune {

/// What files and options call the values of an enum, in the enum's order.
template <class Enum, std::size_t Count>
struct Names {
    std::array<std::string_view, Count> all;

    constexpr std::string_view of(Enum value) const { return all[static_cast<std::size_t>(value)]; }

    Result<Enum> parse(std::string_view name) const
    {
        const auto found = std::ranges::find(all, name);
        if (found == all.end())
            return fail(inQuotes(name) + " is not one of: " + list());
        return static_cast<Enum>(found - all.begin());
    }

    /// "a, b, c", for a message.
    std::string list() const
    {
        std::string text;
        for (const std::string_view name : all)
            text.append(text.empty() ? "" : ", ").append(name);
        return text;
    }
};

/// The row of a table with this `name`. The error lists the names, and calls a row a `noun`.
template <class Row>
Result<const Row*> findNamed(std::span<const Row> rows, std::string_view name, const std::string& noun)
{
    std::string known;
    for (const Row& row : rows) {
        if (row.name == name)
            return &row;
        known.append(known.empty() ? "" : ", ").append(row.name);
    }
    return fail("there is no " + noun + " " + inQuotes(name) + "; the " + noun + "s are: " + known);
}

} // namespace gridtune
