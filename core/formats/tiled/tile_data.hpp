#pragma once

#include "core/formats/tiled/node.hpp"

namespace gridtune::tiled {

/// How a layer's ids are turned into text, as its file names it.
struct TileEncoding {
    std::string encoding{};    ///< "csv" or "base64".
    std::string compression{}; ///< Within base64: "gzip", "zlib", "zstd" or none.
};

/// Exactly `count` ids. Compressed data is never unpacked past them.
Result<std::vector<Gid>> decodeTiles(TileData data, const TileEncoding& encoding, std::size_t count);

} // namespace gridtune::tiled
