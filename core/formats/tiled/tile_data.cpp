#include "core/formats/tiled/tile_data.hpp"

#include "core/base/text.hpp"
#include "core/formats/xml/xml_text.hpp"

#include <QByteArray>
#include <QtEndian>
#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <charconv>

namespace gridtune::tiled {
namespace {

tl::unexpected<Error> tooManyTiles(std::size_t count)
{
    return fail(
        fmt::format("the data holds more than the {} tiles of its width and height", withCommas(count)));
}

Result<std::vector<Gid>> parseCsv(std::string_view text, std::size_t count)
{
    std::vector<Gid> gids;
    for (std::size_t start = text.find_first_not_of(xmlSpaces); start < text.size();) {
        if (gids.size() == count)
            return tooManyTiles(count);
        const std::size_t comma = std::min(text.find(',', start), text.size());
        std::string_view field = text.substr(start, comma - start);
        field = field.substr(0, field.find_last_not_of(xmlSpaces) + 1);
        const char* end = std::to_address(field.end());
        const auto [stop, problem] =
            std::from_chars(std::to_address(field.begin()), end, gids.emplace_back());
        if (problem != std::errc() || stop != end)
            return fail(fmt::format("value {} of the data, {}, is not a tile id", withCommas(gids.size()),
                                    inQuotes(field)));
        start = text.find_first_not_of(xmlSpaces, comma + 1);
    }
    return gids;
}

// Each of these two fills `room`, and cuts it to the size of the data. Data that is longer leaves it full.

Result<> inflateInto(QByteArray& room, QByteArray packed)
{
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(room.data());
    stream.avail_out = static_cast<uInt>(room.size());
    constexpr int zlibOrGzip = MAX_WBITS + 32;
    if (inflateInit2(&stream, zlibOrGzip) != Z_OK)
        throw std::bad_alloc();
    const int status = inflate(&stream, Z_FINISH);
    const std::string cause = stream.msg ? stream.msg : "it ends too soon";
    inflateEnd(&stream);
    room.chop(stream.avail_out);
    return status == Z_STREAM_END || stream.avail_out == 0 ? Result<>() : fail(cause);
}

Result<> unzstdInto(QByteArray& room, const QByteArray& packed)
{
    const std::size_t size = ZSTD_decompress(room.data(), room.size(), packed.data(), packed.size());
    if (ZSTD_isError(size) == 0)
        room.truncate(static_cast<qsizetype>(size));
    else if (ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall)
        return fail(inLowerCase(ZSTD_getErrorName(size)));
    return {};
}

/// No more than `most` bytes.
Result<QByteArray> decompress(QByteArray packed, const std::string& compression, std::size_t most)
{
    if (compression != "gzip" && compression != "zlib" && compression != "zstd")
        return fail(fmt::format("the compression {} is not one of: gzip, zlib, zstd", inQuotes(compression)));
    QByteArray bytes(static_cast<qsizetype>(most), Qt::Uninitialized);
    const Result<> unpacked =
        compression == "zstd" ? unzstdInto(bytes, packed) : inflateInto(bytes, std::move(packed));
    if (!unpacked)
        return fail(fmt::format("the {} data is broken: {}", compression, unpacked.error().cause));
    return bytes;
}

Result<std::vector<Gid>> parseBase64(std::string text, const std::string& compression, std::size_t count)
{
    std::erase_if(text, [](char character) { return xmlSpaces.find(character) != std::string_view::npos; });
    auto decoded = QByteArray::fromBase64Encoding(QByteArray::fromStdString(text),
                                                  QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded)
        return fail("the data is not valid base64");
    // One byte to spare shows whether there is more.
    const Result<QByteArray> bytes =
        compression.empty() ? *decoded : decompress(*decoded, compression, count * sizeof(Gid) + 1);
    if (!bytes)
        return fail(bytes.error());
    const auto size = static_cast<std::size_t>(bytes->size());
    if (size > count * sizeof(Gid))
        return tooManyTiles(count);
    std::vector<Gid> gids(size / sizeof(Gid));
    for (std::size_t i = 0; i < gids.size(); ++i)
        gids[i] = qFromLittleEndian<Gid>(bytes->constData() + i * sizeof(Gid));
    return gids;
}

Result<std::vector<Gid>> gidsOf(TileData data, const TileEncoding& encoding, std::size_t count)
{
    auto* text = std::get_if<std::string>(&data);
    if (!text)
        return std::get<std::vector<Gid>>(std::move(data));
    if (encoding.encoding == "base64")
        return parseBase64(std::move(*text), encoding.compression, count);
    if (encoding.encoding == "csv" || text->empty())
        return parseCsv(*text, count);
    return fail(fmt::format("the encoding {} is not one of: csv, base64", inQuotes(encoding.encoding)));
}

} // namespace

Result<std::vector<Gid>> decodeTiles(TileData data, const TileEncoding& encoding, std::size_t count)
{
    auto gids = gidsOf(std::move(data), encoding, count);
    if (gids && gids->size() != count)
        return fail(fmt::format("the data holds {} tiles, but its width and height make {}",
                                withCommas(gids->size()), withCommas(count)));
    return gids;
}

} // namespace gridtune::tiled
