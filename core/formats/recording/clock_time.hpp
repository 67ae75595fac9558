#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gridtune {

/// Reads times such as "1:02.5" or "2031-04-05T06:07:08.9+01:00". A date with no zone is in UTC.
class ClockReader {
public:
    /// In seconds.
    std::optional<double> read(std::string_view text);

private:
    // Parsing a date is slow, and rows mostly share theirs with the row before, up to the second.
    std::string m_latestDate;
    std::optional<double> m_latestSeconds;
};

} // namespace gridtune
