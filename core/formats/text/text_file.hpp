#pragma once

#include "core/formats/text/text_decoder.hpp"

#include <filesystem>
#include <fstream>
#include <memory>

namespace gridtune {

/// A window that moves over decoded text, so that a file need not be in memory all at once.
class TextStream {
public:
    /// `decoded` must outlive the stream.
    explicit TextStream(std::string_view decoded) : m_ahead(decoded) {}
    /// Reads the start of the file, so that `ahead` shows what kind it is.
    static Result<TextStream> open(const std::filesystem::path& path);

    /// Valid until the next `refill`.
    std::string_view ahead() const { return m_ahead; }
    void skip(std::size_t size) { m_ahead.remove_prefix(size); }
    /// Puts more than the longest line allowed ahead, or else all that is left.
    Result<> refill();
    Result<std::string> takeAll();

private:
    struct File {
        std::ifstream input;
        std::size_t size = 0; ///< 0 for a pipe.
        TextDecoder decoder{};
        std::string text{}; ///< Ends with what is ahead.
        std::size_t bytesRead = 0;
    };

    Result<> readPiece();

    std::string_view m_ahead;
    std::unique_ptr<File> m_file;
};

/// As `TextDecoder` does.
Result<std::string> decodeText(std::string_view bytes);

/// A whole file, decoded. The error names the file.
Result<std::string> readText(const std::filesystem::path& path);

/// The line, from 1, that holds `text[offset]`.
std::size_t lineAt(std::string_view text, std::size_t offset);

} // namespace gridtune
