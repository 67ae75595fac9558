#include "core/base/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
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

std::string withoutStyle(std::string_view name)
{
    std::string plain = inLowerCase(name);
    std::erase_if(plain,
                  [](char character) { return character == '_' || character == '-' || character == ' '; });
    return plain;
}

std::string forTerminal(std::string_view text)
{
    std::string safe;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        const auto next = static_cast<unsigned char>(at + 1 < text.size() ? text[at + 1] : '\0');
        if (byte == 0xC2 && next >= 0x80 && next < 0xA0) { // U+0080 to U+009F are controls too.
            safe += fmt::format("\\x{:02x}", next);
            ++at;
        } else if ((byte >= 0x20 && byte != 0x7F) || byte == '\n' || byte == '\t') {
            safe += text[at];
        } else if (byte != '\r' || next != '\n') {
            safe += fmt::format("\\x{:02x}", byte);
        }
    }
    return safe;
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
