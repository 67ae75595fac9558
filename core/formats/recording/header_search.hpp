#pragma once

// Tells a table's header from its titles, comments and data.

#include "core/formats/text/columns.hpp"
#include "core/formats/text/table.hpp"

namespace gridtune {

/// It is no comment, and has at least two numbers.
bool looksLikeData(const TextRow& row);
/// Whether the row has a number wherever `columns` want a position or a frame.
bool fitsUnder(const TextRow& row, const Columns& columns);

/// The row's fields as a header: without a label such as "columns:", and with each unit joined to its name.
std::vector<std::string> namesIn(const TextRow& row, std::optional<char> separator);

/// Among the first rows of a table, or null.
const TextRow* findHeader(std::span<const TextRow> rows, std::optional<char> separator);

} // namespace gridtune
