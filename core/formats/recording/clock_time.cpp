#include "core/formats/recording/clock_time.hpp"

#include "core/formats/text/field.hpp"

#include <algorithm>
#include <chrono>

namespace gridtune {
namespace {

/// "2:03" is 123, and "1:02:03.5" is 3723.5.
std::optional<double> inBase60(std::string_view text)
{
    const std::vector<std::string_view> parts = splitAt(text, ':');
    if (parts.size() < 2 || parts.size() > 3 || text.find_first_not_of("0123456789:.,") < text.size())
        return std::nullopt;
    double sum = 0;
    for (const std::string_view& part : parts) {
        const auto number = parseNumber(part);
        if (!number || *number > (&part == parts.data() ? 1e9 : 61))
            return std::nullopt;
        sum = sum * 60 + *number;
    }
    return sum;
}

/// The seconds from 1970 to the start of a day such as "2031-04-05".
std::optional<double> startOfDay(std::string_view text)
{
    using namespace std::chrono;
    const auto part = [&](std::size_t at, std::size_t size) {
        return parseWholeBetween(text.substr(at, size), 0, 9999).value_or(0);
    };
    const year_month_day date = year(part(0, 4)) / part(5, 2) / part(8, 2);
    if (!date.ok())
        return std::nullopt;
    return duration<double>(sys_days(date).time_since_epoch()).count();
}

} // namespace

std::optional<double> parseClockTime(std::string_view text)
{
    constexpr std::size_t dateSize = 10;
    if (text.size() <= dateSize || text[4] != '-' || text[7] != '-')
        return inBase60(text);

    const std::string_view time = text.substr(dateSize + 1);
    const std::string_view zone = time.substr(std::min(time.find_first_of("Z+-"), time.size()));
    const std::string_view clock = time.substr(0, time.size() - zone.size());
    const auto day = startOfDay(text);
    const auto seconds = inBase60(std::ranges::count(clock, ':') == 1 ? std::string(clock) + ":00" : clock);
    const auto zoneMinutes = zone.empty() || zone == "Z" ? 0 : inBase60(zone.substr(1));
    if (!day || !seconds || !zoneMinutes)
        return std::nullopt;
    return *day + *seconds + *zoneMinutes * (zone.starts_with('-') ? 60 : -60);
}

} // namespace gridtune
