#include "core/formats/recording/clock_time.hpp"

#include "core/formats/text/field.hpp"

#include <QDateTime>

#include <algorithm>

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

std::optional<double> secondsSince1970(const std::string& text)
{
    const QString written = QString::fromStdString(text);
    QDateTime time = QDateTime::fromString(written + 'Z', Qt::ISODate);
    if (!time.isValid())
        time = QDateTime::fromString(written, Qt::ISODate);
    return time.isValid() ? std::optional(static_cast<double>(time.toSecsSinceEpoch())) : std::nullopt;
}

} // namespace

std::optional<double> ClockReader::read(std::string_view text)
{
    constexpr std::size_t dateSize = 10;
    if (text.find(':') <= dateSize)
        return inBase60(text);

    // QDateTime would round the fraction to milliseconds.
    const std::size_t mark = std::min(text.find_first_of(".,", dateSize), text.size());
    const std::size_t zone = std::min(text.find_first_not_of("0123456789", mark + 1), text.size());
    if (std::string date = std::string(text.substr(0, mark)).append(text.substr(zone));
        date != m_latestDate) {
        m_latestSeconds = secondsSince1970(date);
        m_latestDate = std::move(date);
    }
    const double fraction = zone > mark ? parseNumber(text.substr(mark, zone - mark)).value_or(0) : 0;
    return m_latestSeconds ? std::optional(*m_latestSeconds + fraction) : std::nullopt;
}

} // namespace gridtune
