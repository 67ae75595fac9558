#include "core/formats/text/field.hpp"

#include "core/base/number_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace gridtune {

std::vector<std::string_view> splitAt(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.push_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return parts;
}

Result<double> parseAmount(std::string_view text)
{
    if (text.find(',') != std::string_view::npos)
        return fail(inQuotes(text) + " is unclear; write it with no commas, and a decimal point if needed");
    return parseNumber(text);
}

Result<double> parseAmountBetween(std::string_view text, double min, double max)
{
    return parseAmount(text).and_then([&](double value) -> Result<double> {
        if (value < min || value > max)
            return fail(
                fmt::format("{} is not between {} and {}", inQuotes(text), numberText(min), numberText(max)));
        return value;
    });
}

bool isNumber(std::string_view text)
{
    return parseNumber(text).has_value();
}

bool isNoValue(std::string_view field)
{
    return field == "NA" || field == "NaN" || field == "nan" || field == "null" || field == "None";
}

bool isSpreadsheetError(std::string_view field)
{
    // The words differ between languages, and the shape does not.
    const bool shouts = field.find_first_of(" abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
    return field.starts_with('#') && field.size() > 2 && shouts &&
           (field.ends_with('!') || field.ends_with('?') || field == "#N/A" || field == "#NV");
}

bool resemblesNumber(std::string_view text)
{
    constexpr auto placeholders = std::to_array<std::string_view>(
        {"nan", "NaN", "NAN", "NA", "N/A", "n/a", "inf", "Inf", "INF", "Infinity", "null"});
    text.remove_prefix(text.starts_with("\u2212") ? 3 : 0);
    text.remove_prefix(std::min(text.find_first_not_of("+-.,"), text.size()));
    return text.find_first_of("0123456789") == 0 || std::ranges::count(placeholders, text) > 0;
}

Result<int> parseWhole(std::string_view text)
{
    // "1,000" would otherwise be read as 1.
    if (text.find_first_of(",.") != std::string_view::npos)
        return fail(inQuotes(text) + " is not a whole number in plain digits");
    return parseNumber(text).and_then(toWhole);
}

Result<int> parseWholeBetween(std::string_view text, int min, int max)
{
    return parseWhole(text).and_then(
        [&](int value) { return checkBetween(value, min, max).map([&] { return value; }); });
}

Result<int> toWhole(double number)
{
    if (number != std::floor(number))
        return fail(fmt::format("{} is not a whole number", number));
    if (std::abs(number) > std::numeric_limits<int>::max())
        return fail(fmt::format("{} is out of range", number));
    return static_cast<int>(number);
}

std::string numberText(double number)
{
    return fmt::format("{}", number == 0 ? 0.0 : number);
}

} // namespace gridtune
