#pragma once

#include "core/base/error.hpp"

namespace gridtune {

/// Splits at blanks outside single or double quotes. Outside single quotes, a backslash keeps the
/// quote, blank or backslash after it as text.
///
/// Neither library call does this. QProcess::splitCommand ignores single quotes. Boost's split_unix lets
/// either quote close the other, as in "player's shots", and refuses the backslashes of a Windows path.
Result<std::vector<std::string>> splitWords(std::string_view text);
/// In quotes, so that `splitWords` gives it back.
std::string asOneWord(std::string_view text);

} // namespace gridtune
