#include "core/formats/recording/clock_time.hpp"

#include "core/formats/text/field.hpp"

#include <QDateTime>
#include <QLocale>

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

/// With the date as ISO 8601 has it, if a spreadsheet spelled it in another way that leaves no doubt.
QString withIsoDate(const QString& text)
{
    const qsizetype gap = text.lastIndexOf(' ', text.indexOf(':'));
    for (const char* format : {"yyyy-M-d", "yyyy/M/d", "d.M.yyyy", "d MMM yyyy", "d-MMM-yyyy", "d MMMM yyyy",
                               "MMM d, yyyy", "MMMM d, yyyy"}) {
        if (const QDate date = QLocale::c().toDate(text.left(gap), format); date.isValid())
            return date.toString(Qt::ISODate) + (text.indexOf(':') == gap + 2 ? "T0" : "T") +
                   text.mid(gap + 1).remove(' ');
    }
    return text;
}

std::optional<double> secondsSince1970(const std::string& text)
{
    const QString written = withIsoDate(QString::fromStdString(text));
    QDateTime time = QDateTime::fromString(written + 'Z', Qt::ISODate);
    if (!time.isValid())
        time = QDateTime::fromString(written, Qt::ISODate);
    return time.isValid() ? std::optional(static_cast<double>(time.toSecsSinceEpoch())) : std::nullopt;
}

} // namespace

std::optional<double> ClockReader::read(std::string_view text)
{
    const std::size_t colon = text.find(':');
    if (text.find_first_not_of("0123456789") >= colon)
        return inBase60(text);

    // QDateTime would round the fraction to milliseconds.
    const std::size_t mark = std::min(text.find_first_of(".,", colon), text.size());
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
