#pragma once

#include "core/base/error.hpp"

namespace gridtune {

/// Splits at blanks outside single or double quotes. Outside single quotes, a backslash keeps the
/// quote, blank or backslash after it as text.
Result<std::vector<std::string>> splitWords(std::string_view text);

} // namespace gridtune
