#pragma once

// One value as text: a field of a table, an option, or what is typed into a box. No locale is involved.

#include "core/base/text.hpp"

namespace gridtune {

/// Cut at each `separator`, with each part trimmed.
std::vector<std::string_view> splitAt(std::string_view text, char separator);

/// As `parseNumber`, for an option, where a comma may as well separate thousands and is refused.
Result<double> parseAmount(std::string_view text);
Result<double> parseAmountBetween(std::string_view text, double min, double max);
bool isNumber(std::string_view text);
/// What R, NumPy and others write in place of an empty cell.
bool isNoValue(std::string_view field);
/// Such as "#N/A" or "#DIV/0!".
bool isSpreadsheetError(std::string_view field);
/// Whether it starts like a number, or stands in for one as "NaN" does.
bool resemblesNumber(std::string_view text);
Result<int> parseWhole(std::string_view text);
Result<int> parseWholeBetween(std::string_view text, int min, int max);
Result<int> toWhole(double number);
/// The shortest text that reads back as the same number.
std::string numberText(double number);

} // namespace gridtune
