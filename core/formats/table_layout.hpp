#pragma once

#include "core/formats/columns.hpp"

namespace gridtune {

/// Where a recording's rows are, and what their fields mean.
struct TableLayout {
    char separator = ',';
    Columns columns;
    std::size_t firstLine = 1;   ///< Titles and the header come before it.
    std::size_t headerWidth = 0; ///< In fields, or 0 if a list named the columns.
    Warnings notes{};
};

/// From the header, or from `columnList` if that is not empty. It never guesses what a column means.
Result<TableLayout> findLayout(std::string_view text, std::string_view columnList, bool is3d);

} // namespace gridtune
