#pragma once

// Text that users wrote, on its way in and out. No locale is involved.

#include "core/base/error.hpp"

namespace gridtune {

std::string_view trimmed(std::string_view text);
/// Only the letters A to Z change.
std::string inLowerCase(std::string_view text);
/// The same for "cell_size", "cell-size", "cellSize" and "CELL_SIZE".
std::string withoutStyle(std::string_view name);
/// Lines and tabs stay. Other control characters, which a terminal would obey, are written out, as in \x1b.
std::string forTerminal(std::string_view text);

/// A finite number, with a decimal point or a decimal comma.
Result<double> parseNumber(std::string_view text);

/// Quoted if need be, and with a leading ' if a spreadsheet would run it as a formula.
std::string csvField(std::string_view text);
/// Without the ' that `csvField` may have put in front.
std::string_view unguarded(std::string_view text);

} // namespace gridtune
