#pragma once

#include "core/formats/recording/table_head.hpp"
#include "core/formats/text/columns.hpp"

namespace gridtune {

/// For each column, its role if it has one.
using ColumnRoles = std::vector<std::optional<ColumnRole>>;

/// Those that reading would use, as far as they go: from a list such as "frame,_,x,y", or else the header.
ColumnRoles statedRoles(const TableHead& head, std::string_view list);
/// The header's roles, and guesses for those that it lacks. They are for a user to check, and never to be
/// used unseen.
ColumnRoles suggestedRoles(const TableHead& head);
/// As a list such as "frame,_,x,y".
std::string listOf(const ColumnRoles& roles);

/// A column that the header gives no role, and whose values tell the objects of each frame apart.
std::optional<std::size_t> likelyIdColumn(const TableHead& head);

} // namespace gridtune
