#include "core/formats/text/text_file.hpp"

#include "core/base/limits.hpp"

#include <algorithm>
#include <cerrno>
#include <utility>

namespace gridtune {
namespace {

tl::unexpected<Error> tooLarge()
{
    return fail("the file is over the limit of 1 GiB");
}

} // namespace

Result<TextStream> TextStream::open(const std::filesystem::path& path)
{
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown))
        return fail("this is a folder, not a file");
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    if (!unknown && size > limits::fileBytes)
        return tooLarge();
    TextStream stream({});
    stream.m_file = std::make_unique<File>(File{std::ifstream(path, std::ios::binary), unknown ? 0 : size});
    return stream.refill().map([&] { return std::move(stream); });
}

Result<> TextStream::refill()
{
    while (m_file && !m_file->input.eof() && m_ahead.size() <= limits::lineBytes) {
        if (auto read = readPiece(); !read)
            return read;
    }
    return {};
}

Result<std::string> TextStream::takeAll()
{
    if (!m_file)
        return std::string(std::exchange(m_ahead, {}));
    m_file->text.erase(0, m_file->text.size() - m_ahead.size());
    m_file->text.reserve(m_file->size);
    m_ahead = m_file->text;
    while (!m_file->input.eof()) {
        if (const auto read = readPiece(); !read)
            return fail(read.error());
    }
    m_ahead = {};
    return std::move(m_file->text);
}

Result<> TextStream::readPiece()
{
    File& file = *m_file;
    std::string bytes(limits::lineBytes, '\0');
    if (!file.input.read(bytes.data(), std::ssize(bytes)) && !file.input.eof())
        return fail("cannot be read: " + std::generic_category().message(errno));
    bytes.resize(file.input.gcount());
    // A pipe has no size to check beforehand.
    file.bytesRead += bytes.size();
    if (file.bytesRead > limits::fileBytes)
        return tooLarge();
    file.text.erase(0, file.text.size() - m_ahead.size());
    auto decoded = file.decoder.decode(bytes, file.input.eof(), file.text);
    m_ahead = file.text;
    return decoded;
}

Result<std::string> decodeText(std::string_view bytes)
{
    std::string text;
    return TextDecoder().decode(bytes, true, text).map([&] { return std::move(text); });
}

Result<std::string> readText(const std::filesystem::path& path)
{
    return TextStream::open(path).and_then(&TextStream::takeAll).map_error([&](const Error& error) {
        return error.inFile(path.string());
    });
}

std::size_t lineAt(std::string_view text, std::size_t offset)
{
    return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

} // namespace gridtune
