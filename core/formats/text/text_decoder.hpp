#pragma once

#include "core/base/error.hpp"

namespace gridtune {

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// Turns UTF-8, UTF-16 or Windows-1252 with any line ending into UTF-8 with "\n" and no byte order mark.
/// The bytes may come in pieces that are cut anywhere, but the first must hold four if the text does.
class TextDecoder {
public:
    /// Appends to `text`.
    Result<> decode(std::string_view piece, bool isLast, std::string& text);

private:
    /// ASCII lasts until a piece shows which of the two encodings that extend it is meant.
    enum class Encoding { Unknown, Ascii, Utf8, Windows1252, Utf16Little, Utf16Big };

    void takeMark(std::string_view& bytes);
    /// Drops from `bytes` what it has appended, which leaves out a character that is cut or broken.
    void convert(std::string_view& bytes, bool isLast, std::string& text);
    void unifyLineEndings(std::string& text, std::size_t from);

    Encoding m_encoding = Encoding::Unknown;
    std::string m_cutCharacter;
    bool m_afterReturn = false;
    std::size_t m_line = 1;
};

} // namespace gridtune
