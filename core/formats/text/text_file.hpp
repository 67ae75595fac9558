#pragma once

#include "core/base/error.hpp"

#include <filesystem>
#include <iosfwd>
#include <memory>

namespace gridtune {

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// A window that moves over a file's text, so that the file need not be in memory all at once. The text is
/// UTF-8 with "\n" for every line ending.
class TextStream {
public:
    /// `decoded` must outlive the stream.
    explicit TextStream(std::string_view decoded) : m_ahead(decoded) {}
    /// Reads the start of the file, so that `ahead` shows what kind it is. The encoding is that of its byte
    /// order mark, or else the named one, or else UTF-8.
    static Result<TextStream> open(const std::filesystem::path& path, const std::string& encoding = {});
    static Result<TextStream> ofBytes(std::string_view bytes, const std::string& encoding = {});

    /// Valid until the next `refill`.
    std::string_view ahead() const { return m_ahead; }
    void skip(std::size_t size) { m_ahead.remove_prefix(size); }
    /// Puts more than the longest line allowed ahead, or else all that is left.
    Result<> refill();
    Result<std::string> takeAll();

    /// False for text that was decoded already, such as pasted rows.
    bool isFile() const { return m_source != nullptr; }
    /// Whether any bytes so far were not in the encoding. `findUndecoded` finds what stands in for them.
    bool hasUndecodedBytes() const { return m_hasUndecodedBytes; }

private:
    struct Source;

    static Result<TextStream> start(std::unique_ptr<std::istream> input, const std::string& encoding);
    Result<> readUntil(std::size_t size);

    std::string_view m_ahead;
    std::shared_ptr<Source> m_source;
    bool m_hasUndecodedBytes = false;
};

/// Refuses a name that is no encoding.
Result<> checkEncoding(const std::string& name);
/// The offset of the first character that stands in for bytes that did not decode, or `npos`.
std::size_t findUndecoded(std::string_view text);

Result<std::string> decodeText(std::string_view bytes);
/// A whole file. The error names it.
Result<std::string> readText(const std::filesystem::path& path, const std::string& encoding = {});
/// The rest of a file that must decode without a fault, as JSON must.
Result<std::string> takeUnicode(TextStream text);

/// The line, from 1, that holds `text[offset]`.
std::size_t lineAt(std::string_view text, std::size_t offset);

} // namespace gridtune
