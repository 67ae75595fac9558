#include "core/formats/text/field.hpp"

#include "core/base/number_checks.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>

namespace gridtune {
namespace {

/// Leading apostrophes are passed over, so that text which only looks guarded reads back the same.
bool needsGuard(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
    if (text.empty() || std::string_view("=+-@\t\r").find(text.front()) == std::string_view::npos)
        return false;
    return text.front() != '-' || !parseNumber(text);
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks = " \t\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string inLowerCase(std::string_view text)
{
    std::string lower(text);
    for (char& character : lower)
        character =
            character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
    return lower;
}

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

Result<double> parseNumber(std::string_view text)
{
    std::string_view digits = trimmed(text);
    if (digits.starts_with('+') && !digits.starts_with("+-"))
        digits.remove_prefix(1);
    std::string withPoint;
    if (digits.find(',') < digits.size() - 1) {
        withPoint = digits;
        std::ranges::replace(withPoint, ',', '.');
        digits = withPoint;
    }
    double number = 0;
    const char* end = std::to_address(digits.end());
    const auto [stop, problem] = fast_float::from_chars(std::to_address(digits.begin()), end, number);
    // Only some versions of fast_float report an overflow, but all give infinity. So does the word "inf".
    const bool isWord = !std::isfinite(number) && digits.find_first_of("nN") != std::string_view::npos;
    if (stop != end || problem == std::errc::invalid_argument || isWord)
        return fail(inQuotes(text) + " is not a number");
    if (std::isinf(number))
        return fail(inQuotes(text) + " is out of range");
    return number;
}

Result<double> parseAmount(std::string_view text)
{
    if (text.find(',') != std::string_view::npos)
        return fail(inQuotes(text) + " is unclear; write it with no commas, and a decimal point if needed");
    return parseNumber(text);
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

std::string csvField(std::string_view text)
{
    std::string field = needsGuard(text) ? "'" : "";
    if (text.find_first_of(",;\"#\t\r\n") == std::string_view::npos && trimmed(text) == text)
        return field.append(text);
    for (const char character : text)
        field.append(character == '"' ? 2 : 1, character);
    return '"' + field + '"';
}

std::string_view unguarded(std::string_view text)
{
    return text.starts_with('\'') && needsGuard(text) ? text.substr(1) : text;
}

} // namespace gridtune
