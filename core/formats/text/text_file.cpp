#include "core/formats/text/text_file.hpp"

#include "core/base/limits.hpp"

#include <QStringDecoder>
#include <QStringEncoder>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <sstream>
#include <utility>

namespace gridtune {
namespace {

tl::unexpected<Error> tooLarge()
{
    return fail("the file is over the limit of 1 GiB");
}

} // namespace

struct TextStream::Source {
    Source(std::unique_ptr<std::istream> bytes, const char* encoding)
        : input(std::move(bytes)), decoder(encoding)
    {
    }

    std::unique_ptr<std::istream> input;
    QStringDecoder
        decoder; ///< Made in place, since in Qt 6.4 one that has been moved loses count of its errors.
    QStringEncoder encoder{QStringEncoder::Utf8};
    std::string text; ///< Ends with what is ahead.
    std::size_t bytesRead = 0;
    std::size_t line = 1;
    bool endedInReturn = false;

    /// Appends to `text`.
    Result<> readPiece()
    {
        constexpr qsizetype pieceBytes = 1 << 16;
        QByteArray bytes(pieceBytes, Qt::Uninitialized);
        if (!input->read(bytes.data(), pieceBytes) && !input->eof())
            return fail("cannot be read: " + std::generic_category().message(errno));
        bytes.truncate(input->gcount());
        if (const auto marked = bytesRead == 0 ? QStringConverter::encodingForData(bytes) : std::nullopt)
            decoder = QStringDecoder(*marked);
        // A pipe has no size to check beforehand.
        bytesRead += bytes.size();
        if (bytesRead > limits::fileBytes)
            return tooLarge();

        QString piece = decoder(bytes);
        // Zeros make the decoder give up on a last character that is not whole.
        if (input->eof())
            piece += QString(decoder(QByteArray(4, '\0'))).remove(QChar::Null);
        return append(encoder(piece));
    }

    Result<> append(QByteArray piece)
    {
        if (std::exchange(endedInReturn, piece.endsWith('\r')) && piece.startsWith('\n'))
            piece.remove(0, 1);
        if (piece.contains('\r'))
            piece.replace("\r\n", "\n").replace('\r', '\n');
        const std::string_view utf8(piece.constData(), piece.size());
        const std::size_t zero = utf8.find('\0');
        line += lineAt(utf8, zero) - 1;
        if (zero < utf8.size())
            return fail("this is not text: it holds a zero byte, as UTF-16 with no byte order mark does", {},
                        line);
        text += utf8;
        return {};
    }
};

Result<TextStream> TextStream::open(const std::filesystem::path& path, const std::string& encoding)
{
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown))
        return fail("this is a folder, not a file");
    if (const std::uintmax_t size = std::filesystem::file_size(path, unknown);
        !unknown && size > limits::fileBytes)
        return tooLarge();
    // QFile cannot open a file whose name is not Unicode.
    auto input = std::make_unique<std::ifstream>(path, std::ios::binary);
    if (!input->is_open())
        return fail("cannot be read: " + std::generic_category().message(errno));
    return start(std::move(input), encoding);
}

Result<TextStream> TextStream::ofBytes(std::string_view bytes, const std::string& encoding)
{
    return start(std::make_unique<std::istringstream>(std::string(bytes)), encoding);
}

Result<TextStream> TextStream::start(std::unique_ptr<std::istream> input, const std::string& encoding)
{
    const std::string name = encoding.empty() ? "UTF-8" : encoding;
    if (const auto known = checkEncoding(name); !known)
        return fail(known.error());
    TextStream stream({});
    stream.m_source = std::make_shared<Source>(std::move(input), name.c_str());
    return stream.refill().map([&] { return std::move(stream); });
}

Result<> TextStream::refill()
{
    return m_ahead.size() > limits::lineBytes ? Result<>() : readUntil(2 * limits::lineBytes);
}

Result<std::string> TextStream::takeAll()
{
    return readUntil(std::string::npos).map([&] {
        const std::string_view rest = std::exchange(m_ahead, {});
        return m_source && rest.size() == m_source->text.size() ? std::move(m_source->text)
                                                                : std::string(rest);
    });
}

Result<> TextStream::readUntil(std::size_t size)
{
    if (!m_source || m_source->input->eof())
        return {};
    Source& source = *m_source;
    source.text.erase(0, source.text.size() - m_ahead.size());
    Result<> read;
    while (read && !source.input->eof() && source.text.size() < size)
        read = source.readPiece();
    m_ahead = source.text;
    m_hasUndecodedBytes = source.decoder.hasError() || source.encoder.hasError();
    return read;
}

Result<> checkEncoding(const std::string& name)
{
    if (name.empty() || !QStringDecoder(name.c_str()).isValid())
        return fail(inQuotes(name) + " is not an encoding such as windows-1252, GBK or Shift_JIS");
    return {};
}

std::size_t findUndecoded(std::string_view text)
{
    // The decoders of some East Asian encodings use ASCII's substitute character.
    return std::min(text.find("\uFFFD"), text.find('\x1A'));
}

Result<std::string> decodeText(std::string_view bytes)
{
    return TextStream::ofBytes(bytes).and_then(&TextStream::takeAll);
}

Result<std::string> readText(const std::filesystem::path& path, const std::string& encoding)
{
    return TextStream::open(path, encoding).and_then(&TextStream::takeAll).map_error([&](const Error& error) {
        return error.inFile(path.string());
    });
}

Result<std::string> takeUnicode(TextStream text)
{
    auto whole = text.takeAll();
    if (whole && text.hasUndecodedBytes())
        return fail("this line is not UTF-8; save the file as UTF-8", {},
                    lineAt(*whole, findUndecoded(*whole)));
    return whole;
}

std::size_t lineAt(std::string_view text, std::size_t offset)
{
    return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

} // namespace gridtune
