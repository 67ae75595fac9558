#pragma once

#include <string_view>

namespace gridtune {

/// The separator under which the first rows look most like numbers.
char detectSeparator(std::string_view text);

/// Spreadsheets separate with semicolons where the comma is the decimal mark.
inline char usualDecimalMark(char separator)
{
    return separator == ';' ? ',' : '.';
}

} // namespace gridtune
