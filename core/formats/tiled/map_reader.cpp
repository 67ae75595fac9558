#include "core/formats/tiled/map_reader.hpp"

#include "core/base/limits.hpp"
#include "core/formats/json/json_scan.hpp"
#include "core/formats/tiled/object_reader.hpp"
#include "core/formats/tiled/tile_data.hpp"
#include "core/formats/tiled/tileset_reader.hpp"

#include <fmt/format.h>

namespace gridtune::tiled {
namespace {

class MapReader {
public:
    MapReader(Map& map, LinkedFiles& files, const std::stop_token& stop)
        : m_map(map), m_files(files), m_stop(stop)
    {
    }

    void read(const Node& root)
    {
        if (const std::string orientation = root.text("orientation").value_or("orthogonal");
            orientation != "orthogonal")
            root.reject("orientation", fmt::format("this map is {}, and only orthogonal maps are read",
                                                   inQuotes(orientation)));
        m_map.cellSize = readSize(root, "tilewidth", "tileheight");
        if (!root.has("infinite"))
            m_map.size = readSize(root, "width", "height");
        countTiles(root, 1);
        m_map.tilesets = readTilesetList(root, m_files);
        readLayers(root, std::nullopt);
    }

private:
    using ChunkVisit = std::function<void(const Node& node, Chunk chunk, const TileEncoding& encoding)>;

    static Point readSize(const Node& node, const char* widthKey, const char* heightKey)
    {
        return {static_cast<double>(node.requiredWhole(widthKey, 1)),
                static_cast<double>(node.requiredWhole(heightKey, 1))};
    }

    /// Without its ids.
    static Chunk outlineOf(const Node& node, Point corner, Point usualSize)
    {
        return {
            corner,
            static_cast<std::size_t>(node.whole("width", 0).value_or(static_cast<std::int64_t>(usualSize.x))),
            static_cast<std::size_t>(
                node.whole("height", 0).value_or(static_cast<std::int64_t>(usualSize.y)))};
    }

    /// Gives each chunk of a tile layer without its ids, and the node that holds them.
    void forEachChunk(const Node& layer, const ChunkVisit& visit) const
    {
        const Point corner = layer.point("x", "y");
        layer.forEach(Part::Data, [&](const Node& data) {
            const TileEncoding encoding{data.text("encoding").value_or(""),
                                        data.text("compression").value_or("")};
            bool hasChunks = false;
            data.forEach(Part::Chunks, [&](const Node& chunk) {
                hasChunks = true;
                visit(chunk, outlineOf(chunk, corner + chunk.point("x", "y"), {}), encoding);
            });
            // An empty layer of an infinite map has a width and a height, but no data.
            if (!hasChunks && (m_map.size || data.tileData() != TileData()))
                visit(data, outlineOf(layer, corner, m_map.size.value_or(Point{})), encoding);
        });
    }

    /// A pass of its own, so that a map which is too large is refused before any of it is decompressed.
    void countTiles(const Node& parent, std::size_t depth)
    {
        if (depth > limits::nesting)
            parent.reject(nullptr, tooDeepCause());
        parent.forEach(Part::Layers, [&](const Node& layer) {
            if (const std::string kind = layer.kind(); kind == "group") {
                countTiles(layer, depth + 1);
            } else if (kind == "tilelayer") {
                forEachChunk(layer,
                             [&](const Node& /*node*/, const Chunk& chunk, const TileEncoding& /*encoding*/) {
                                 m_tiles += chunk.columns * chunk.rows;
                                 if (m_tiles > limits::mapTiles)
                                     layer.reject(nullptr, overLimit(limits::mapTiles, "tiles in a map"));
                             });
            }
        });
    }

    void readLayers(const Node& parent, std::optional<std::size_t> group)
    {
        parent.forEach(Part::Layers, [&](const Node& node) {
            const std::string kind = node.kind();
            if (kind.empty())
                node.reject(nullptr, "\"type\" is missing");
            if (kind != "group" && kind != "tilelayer" && kind != "objectgroup")
                return;
            const Point groupOffset = group ? m_map.layers[*group].offset : Point{};
            m_map.layers.push_back({.name = node.text("name").value_or(""),
                                    .offset = groupOffset + node.point("offsetx", "offsety"),
                                    .isGroup = kind == "group",
                                    .group = group});
            if (kind == "group")
                readLayers(node, m_map.layers.size() - 1);
            else if (kind == "tilelayer")
                readChunks(node, m_map.layers.back());
            else
                readObjects(node, m_map.layers.back());
        });
    }

    void readChunks(const Node& node, MapLayer& layer) const
    {
        forEachChunk(node, [&](const Node& holder, Chunk chunk, const TileEncoding& encoding) {
            const Result<> read = decodeTiles(holder.tileData(), encoding, chunk.columns * chunk.rows)
                                      .and_then([&](std::vector<Gid> gids) {
                                          chunk.gids = std::move(gids);
                                          return checkTilesets(chunk);
                                      });
            if (!read)
                holder.reject(nullptr,
                              fmt::format("in the layer {}, {}", inQuotes(layer.name), read.error().cause));
            layer.chunks.push_back(std::move(chunk));
            rejectIfStopped(holder);
        });
    }

    Result<> checkTilesets(const Chunk& chunk) const
    {
        const Gid least = m_map.tilesets.entries.empty() ? gidFlags : m_map.tilesets.entries.front().first;
        for (std::size_t i = 0; i < chunk.gids.size(); ++i) {
            if (const Gid id = chunk.gids[i] & ~gidFlags; id != 0 && id < least) {
                const Point cell = chunk.cellOf(i);
                return fail(fmt::format("tile {} in column {}, row {} is in no tileset", id, cell.x, cell.y));
            }
        }
        return {};
    }

    void readObjects(const Node& node, MapLayer& layer)
    {
        node.forEach(Part::Objects, [&](const Node& object) {
            layer.objects.push_back(readObject(object, m_map.tilesets, m_files));
            rejectIfStopped(object);
        });
    }

    void rejectIfStopped(const Node& node) const
    {
        if (m_stop.stop_requested())
            node.reject(nullptr, cancelled().value().cause);
    }

    Map& m_map;
    LinkedFiles& m_files;
    const std::stop_token& m_stop;
    std::size_t m_tiles = 0;
};

} // namespace

Result<Map> readMap(std::string_view text, const std::filesystem::path& folder, const std::stop_token& stop,
                    const TextSource& source)
{
    Map map;
    LinkedFiles files(map, folder, source);
    const Result<> read =
        readRoot(text, "map", [&](const Node& root) { MapReader(map, files, stop).read(root); });
    if (!read)
        return fail(read.error());
    return map;
}

} // namespace gridtune::tiled
