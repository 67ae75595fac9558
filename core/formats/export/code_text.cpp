#include "core/formats/export/code_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace gridtune {
namespace {

constexpr char32_t firstAstral = 0x10000;

/// The character whose UTF-8 is `bytes`.
char32_t codeOf(std::string_view bytes)
{
    const auto lead = static_cast<unsigned char>(bytes.front());
    char32_t code = lead & 0x7FU >> std::countl_one(lead);
    for (const char byte : bytes.substr(1))
        code = code << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
    return code;
}

/// `escape` gets the bytes of each character that is not printable ASCII.
template <class Escape>
std::string literalOf(std::string_view text, const Escape& escape)
{
    std::string literal = "\"";
    while (!text.empty()) {
        const std::string_view bytes =
            text.substr(0, std::max(1, std::countl_one(static_cast<unsigned char>(text.front()))));
        text.remove_prefix(bytes.size());
        if (bytes == "\"" || bytes == "\\")
            literal += '\\';
        const char32_t code = codeOf(bytes);
        // "??" may start a trigraph in C++.
        const bool isPlain = code >= ' ' && code <= '~' && (code != '?' || literal.back() != '?');
        literal += isPlain ? std::string(bytes) : escape(bytes);
    }
    return literal + '"';
}

std::string byteEscapes(std::string_view bytes, fmt::format_string<unsigned> pattern)
{
    std::string escapes;
    for (const char byte : bytes)
        escapes += fmt::format(pattern, unsigned{static_cast<unsigned char>(byte)});
    return escapes;
}

std::string unitEscape(std::uint32_t unit)
{
    return fmt::format("\\u{:04x}", unit);
}

std::string withPoint(const std::string& digits)
{
    const std::size_t end = std::min(digits.find('e'), digits.size());
    return digits.find('.') < end ? digits : digits.substr(0, end) + ".0" + digits.substr(end);
}

} // namespace

std::string camelCase(std::string_view name)
{
    std::string word;
    bool startsWord = true;
    for (const char character : name) {
        const bool isLower = character >= 'a' && character <= 'z';
        const bool isKept =
            isLower || (character >= 'A' && character <= 'Z') || (character >= '0' && character <= '9');
        if (isKept)
            word += startsWord && isLower ? static_cast<char>(character - 'a' + 'A') : character;
        startsWord = !isKept;
    }
    return word;
}

std::string cppString(std::string_view text)
{
    return literalOf(text, [](std::string_view bytes) { return byteEscapes(bytes, "\\{:03o}"); });
}

std::string luaString(std::string_view text)
{
    return literalOf(text, [](std::string_view bytes) { return byteEscapes(bytes, "\\{:03}"); });
}

std::string utf16String(std::string_view text)
{
    return literalOf(text, [](std::string_view bytes) {
        const char32_t code = codeOf(bytes);
        if (code < firstAstral)
            return unitEscape(code);
        return unitEscape(0xD800 + ((code - firstAstral) >> 10)) + unitEscape(0xDC00 + (code & 0x3FFU));
    });
}

std::string gdscriptString(std::string_view text)
{
    // Godot 3 has no escape for a character beyond 16 bits.
    return literalOf(text, [](std::string_view bytes) {
        return codeOf(bytes) < firstAstral ? unitEscape(codeOf(bytes)) : std::string(bytes);
    });
}

std::string javascriptKey(std::string_view text)
{
    // Written plainly, this one key would set the object's prototype.
    return text == "__proto__" ? '[' + utf16String(text) + ']' : utf16String(text);
}

std::string realLiteral(double number)
{
    return withPoint(fmt::format("{}", number));
}

std::string floatLiteral(float number)
{
    return withPoint(fmt::format("{}", number)) + 'F';
}

std::vector<std::string> layerWords(const Layers& layers)
{
    constexpr std::size_t longest = 60;
    std::vector<std::string> words;
    for (Layer layer = 0; layer < layers.count(); ++layer) {
        std::string word = camelCase(layers.name(layer)).substr(0, longest);
        // No name gives an underscore, so this cannot clash again.
        if (word.empty() || std::ranges::count(words, word) > 0)
            word += fmt::format("_{}", layer);
        words.push_back(std::move(word));
    }
    return words;
}

} // namespace gridtune
