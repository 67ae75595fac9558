#include "core/formats/text/text_decoder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace gridtune {
namespace {

constexpr std::size_t longestCharacter = 4; ///< In bytes, in UTF-8 and in UTF-16.

char32_t byteAt(std::string_view bytes, std::size_t i)
{
    return i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U;
}

bool isSurrogate(char32_t code)
{
    return code >= 0xD800 && code < 0xE000;
}

int utf8Size(char32_t code)
{
    return 1 + static_cast<int>(code >= 0x80) + static_cast<int>(code >= 0x800) +
           static_cast<int>(code >= 0x10000);
}

void appendUtf8(std::string& text, char32_t code)
{
    constexpr std::array<char32_t, 4> leadBits{0x00, 0xC0, 0xE0, 0xF0};
    int following = utf8Size(code) - 1;
    text += static_cast<char>(leadBits[following] | code >> (6 * following));
    while (following-- > 0)
        text += static_cast<char>(0x80 | (code >> (6 * following) & 0x3F));
}

/// With no early exit, so that the loop is vectorised.
bool isAscii(std::string_view bytes)
{
    const auto either = [](char a, char b) { return static_cast<char>(a | b); };
    return (std::accumulate(bytes.begin(), bytes.end(), char{}, either) & 0x80) == 0;
}

/// Of the UTF-8 character that `bytes` start with, or 0 if they start with none.
int characterSize(std::string_view bytes)
{
    const int size = std::countl_one(static_cast<unsigned char>(bytes.front()));
    if (size == 0)
        return 1;
    char32_t code = byteAt(bytes, 0) & 0x7FU >> size;
    for (int i = 1; i < size; ++i) {
        if (byteAt(bytes, i) >> 6 != 2)
            return 0;
        code = code << 6 | (byteAt(bytes, i) & 0x3F);
    }
    return size > 1 && size == utf8Size(code) && code <= 0x10FFFF && !isSurrogate(code) ? size : 0;
}

/// The length of the part that is UTF-8.
std::size_t utf8Length(std::string_view bytes)
{
    std::size_t length = 0;
    for (int size = 1; size > 0 && length < bytes.size(); length += size)
        size = characterSize(bytes.substr(length));
    return length;
}

void appendWindows1252(std::string& text, std::string_view bytes)
{
    // Only 0x80 to 0x9F differ from the first 256 code points.
    constexpr std::u16string_view differing =
        u"\u20AC\uFFFD\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160"
        u"\u2039\u0152\uFFFD\u017D\uFFFD\uFFFD\u2018\u2019\u201C\u201D\u2022"
        u"\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\uFFFD\u017E\u0178";
    for (const char character : bytes) {
        const auto byte = static_cast<unsigned char>(character);
        appendUtf8(text, byte >= 0x80 && byte < 0xA0 ? differing[byte - 0x80] : byte);
    }
}

/// Returns the length of the part that is UTF-16.
std::size_t appendUtf16(std::string& text, std::string_view bytes, bool bigEndian)
{
    const auto unitAt = [&](std::size_t i) {
        return bigEndian ? byteAt(bytes, i) << 8 | byteAt(bytes, i + 1)
                         : byteAt(bytes, i + 1) << 8 | byteAt(bytes, i);
    };
    for (std::size_t i = 0;;) {
        const bool isPair = unitAt(i) >> 10 == 0xD800 >> 10 && unitAt(i + 2) >> 10 == 0xDC00 >> 10;
        const char32_t code =
            isPair ? 0x10000 + ((unitAt(i) & 0x3FF) << 10 | (unitAt(i + 2) & 0x3FF)) : unitAt(i);
        const std::size_t end = i + (isPair ? 4 : 2);
        if (end > bytes.size() || isSurrogate(code))
            return i;
        appendUtf8(text, code);
        i = end;
    }
}

} // namespace

Result<> TextDecoder::decode(std::string_view piece, bool isLast, std::string& text)
{
    const std::string joined = m_cutCharacter.empty() ? "" : m_cutCharacter.append(piece);
    std::string_view bytes = joined.empty() ? piece : joined;
    if (m_encoding == Encoding::Unknown)
        takeMark(bytes);
    const std::size_t from = text.size();
    convert(bytes, isLast, text);
    unifyLineEndings(text, from);

    const std::string_view added = std::string_view(text).substr(from);
    const std::string_view beforeZero = added.substr(0, added.find('\0'));
    m_line += std::ranges::count(beforeZero, '\n');
    if (beforeZero.size() < added.size())
        return fail("this is not text: it holds a zero byte", {}, m_line);
    if (bytes.size() >= (isLast ? 1 : longestCharacter))
        return fail(m_encoding == Encoding::Utf8 ? "the file starts as UTF-8, but this line is not"
                                                 : "this UTF-16 text breaks off inside a character",
                    {}, m_line);
    m_cutCharacter = bytes;
    return {};
}

void TextDecoder::takeMark(std::string_view& bytes)
{
    const auto take = [&](std::string_view mark) {
        const bool found = bytes.starts_with(mark);
        bytes.remove_prefix(found ? mark.size() : 0);
        return found;
    };
    // Without a mark, UTF-16 shows by the zero halves of its first characters.
    const auto zerosAt = [&](std::size_t i) {
        return bytes.size() >= 4 && bytes[i] == 0 && bytes[i + 2] == 0 && bytes[1 - i] != 0;
    };
    if (take("\xFF\xFE") || zerosAt(1))
        m_encoding = Encoding::Utf16Little;
    else if (take("\xFE\xFF") || zerosAt(0))
        m_encoding = Encoding::Utf16Big;
    else
        m_encoding = take(byteOrderMark) ? Encoding::Utf8 : Encoding::Ascii;
}

void TextDecoder::convert(std::string_view& bytes, bool isLast, std::string& text)
{
    if (m_encoding == Encoding::Utf16Little || m_encoding == Encoding::Utf16Big) {
        bytes.remove_prefix(appendUtf16(text, bytes, m_encoding == Encoding::Utf16Big));
        return;
    }
    if (isAscii(bytes)) {
        text += std::exchange(bytes, {});
        return;
    }
    const std::string_view valid =
        bytes.substr(0, m_encoding == Encoding::Windows1252 ? 0 : utf8Length(bytes));
    if (m_encoding == Encoding::Ascii && bytes.size() - valid.size() >= (isLast ? 1 : longestCharacter))
        m_encoding = Encoding::Windows1252;
    if (m_encoding == Encoding::Windows1252) {
        appendWindows1252(text, std::exchange(bytes, {}));
        return;
    }
    if (!isAscii(valid))
        m_encoding = Encoding::Utf8;
    text += valid;
    bytes.remove_prefix(valid.size());
}

void TextDecoder::unifyLineEndings(std::string& text, std::size_t from)
{
    std::size_t kept = m_afterReturn ? from : std::min(text.find('\r', from), text.size());
    // A store to the text could change a member, so the loop would have to load that each time.
    bool afterReturn = m_afterReturn;
    char* const characters = text.data();
    for (const char character : std::string_view(text).substr(kept)) {
        if (character != '\n' || !afterReturn)
            characters[kept++] = character == '\r' ? '\n' : character;
        afterReturn = character == '\r';
    }
    m_afterReturn = afterReturn;
    text.resize(kept);
}

} // namespace gridtune
