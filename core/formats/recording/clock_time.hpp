#pragma once

#include <optional>
#include <string_view>

namespace gridtune {

/// In seconds, from a time such as "1:02.5" or "2031-04-05T06:07:08.9+01:00".
std::optional<double> parseClockTime(std::string_view text);

} // namespace gridtune
