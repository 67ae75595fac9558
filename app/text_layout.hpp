#pragma once

// Plain text for a terminal. Widths are in characters, not bytes.

#include <string>
#include <string_view>
#include <vector>

namespace gridtune::app {

using TextRow = std::vector<std::string>;

/// A line for each row, with no line break. The first `leftColumns` are flush left, and the others flush
/// right.
std::vector<std::string> alignedLines(const std::vector<TextRow>& rows, std::size_t leftColumns,
                                      std::size_t gap = 3);

/// Broken at blanks into lines that fit a terminal, each indented and ended.
std::string paragraph(std::string_view text, std::size_t indent = 0);

} // namespace gridtune::app
