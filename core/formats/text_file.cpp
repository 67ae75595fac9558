#include "core/formats/text_file.hpp"

#include "core/scene/limits.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <fstream>

namespace gridtune {
namespace {

constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";

void appendUtf8(std::string& text, char32_t code)
{
    constexpr std::array<char32_t, 4> leadBits{0x00, 0xC0, 0xE0, 0xF0};
    int following =
        static_cast<int>(code >= 0x80) + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
    text += static_cast<char>(leadBits[following] | code >> (6 * following));
    while (following-- > 0)
        text += static_cast<char>(0x80 | (code >> (6 * following) & 0x3F));
}

/// The offset of the first byte that breaks UTF-8's pattern of lead and continuation bytes, or the size.
std::size_t utf8Length(std::string_view text)
{
    const auto ones = [&](std::size_t i) {
        return i < text.size() ? std::countl_one(static_cast<unsigned char>(text[i])) : 0;
    };
    for (std::size_t i = 0; i < text.size(); ++i) {
        const int length = ones(i);
        if (length == 1 || length > 4)
            return i;
        for (int rest = length - 1; rest > 0; --rest) {
            if (ones(++i) != 1)
                return i - 1;
        }
    }
    return text.size();
}

std::string fromWindows1252(std::string_view bytes)
{
    // Only 0x80 to 0x9F differ from the first 256 code points.
    constexpr std::u16string_view differing =
        u"\u20AC\uFFFD\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160"
        u"\u2039\u0152\uFFFD\u017D\uFFFD\uFFFD\u2018\u2019\u201C\u201D\u2022"
        u"\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\uFFFD\u017E\u0178";
    std::string text;
    for (const char character : bytes) {
        const auto byte = static_cast<unsigned char>(character);
        appendUtf8(text, byte >= 0x80 && byte < 0xA0 ? differing[byte - 0x80] : byte);
    }
    return text;
}

Result<std::string> fromUtf16(std::string_view bytes, bool bigEndian)
{
    const auto unitAt = [&](std::size_t i) -> char32_t {
        const auto byte = [&](std::size_t at) {
            return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0U;
        };
        return bigEndian ? byte(i) << 8 | byte(i + 1) : byte(i + 1) << 8 | byte(i);
    };
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); i += 2) {
        char32_t code = unitAt(i);
        if (code >> 10 == 0xD800 >> 10 && unitAt(i + 2) >> 10 == 0xDC00 >> 10) {
            i += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unitAt(i) & 0x3FF));
        }
        if (i + 1 >= bytes.size() || (code >= 0xD800 && code < 0xE000))
            return fail("this UTF-16 text breaks off inside a character", {}, lineAt(text, text.size()));
        appendUtf8(text, code);
    }
    return text;
}

Result<std::string> toUtf8(std::string bytes)
{
    // Without a byte order mark, UTF-16 shows by the zero halves of its first characters.
    const auto zerosAt = [&](std::size_t i) {
        return bytes.size() >= 4 && bytes[i] == 0 && bytes[i + 2] == 0 && bytes[1 - i] != 0;
    };
    if (bytes.starts_with("\xFF\xFE") || zerosAt(1))
        return fromUtf16(bytes, false);
    if (bytes.starts_with("\xFE\xFF") || zerosAt(0))
        return fromUtf16(bytes, true);
    const std::size_t valid = utf8Length(bytes);
    if (valid == bytes.size())
        return bytes;
    if (!bytes.starts_with(utf8Mark))
        return fromWindows1252(bytes);
    return fail(
        Error{.cause = "the file is marked as UTF-8, but this line is not", .line = lineAt(bytes, valid)});
}

void unifyLineEndings(std::string& text)
{
    std::size_t kept = std::min(text.find('\r'), text.size());
    for (std::size_t i = kept; i < text.size(); ++i) {
        if (text[i] != '\r')
            text[kept++] = text[i];
        else if (text[i + 1] != '\n')
            text[kept++] = '\n';
    }
    text.resize(kept);
}

Result<std::string> readBytes(const std::filesystem::path& path)
{
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored))
        return fail("this is a folder, not a file");
    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    std::array<char, 1 << 16> buffer{};
    while (file.read(buffer.data(), buffer.size()) || file.gcount() > 0) {
        if (bytes.size() + file.gcount() > limits::fileBytes)
            return fail("the file is over the limit of 1 GiB");
        bytes.append(buffer.data(), file.gcount());
    }
    if (!file.eof())
        return fail("cannot be read: " + std::generic_category().message(errno));
    return bytes;
}

} // namespace

Result<std::string> decodeText(std::string bytes)
{
    auto text = toUtf8(std::move(bytes));
    if (!text)
        return text;
    if (text->starts_with(utf8Mark))
        text->erase(0, utf8Mark.size());
    unifyLineEndings(*text);
    if (const std::size_t zero = text->find('\0'); zero != std::string::npos)
        return fail("this is not text: it holds a zero byte", {}, lineAt(*text, zero));
    return text;
}

Result<std::string> readText(const std::filesystem::path& path)
{
    return readBytes(path).and_then(decodeText).map_error([&](const Error& error) {
        return error.inFile(path.string());
    });
}

std::size_t lineAt(std::string_view text, std::size_t offset)
{
    return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

} // namespace gridtune
