#pragma once

// What a Tiled map says about collision, whether it was saved as XML or as JSON. Lengths are in pixels, and
// y points down.

#include "core/scene/space.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace gridtune::tiled {

/// A global tile id, with flags in its top four bits. 0 is no tile.
using Gid = std::uint32_t;

inline constexpr Gid flipsHorizontally = 1U << 31;
inline constexpr Gid flipsVertically = 1U << 30;
inline constexpr Gid flipsDiagonally = 1U << 29; ///< Swaps x and y, before the other two apply.
inline constexpr Gid gidFlags = 0xFU << 28;      ///< The fourth turns hexagons, and is ignored.

struct Tileset;

/// A tile as a cell or an object shows it.
struct TileUse {
    const Tileset* tileset = nullptr;
    std::uint32_t id = 0; ///< Within the tileset.
    Gid flags = 0;
};

enum class Form { Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text };

/// An object of a layer, or one of a tile's collision shapes. Its template has been applied.
struct MapObject {
    int id = 0; ///< 0 if it has none.
    Form form = Form::Rectangle;
    Point at{};
    Point size{};
    double rotation = 0; ///< In degrees about `at`, from +x toward +y.
    /// Relative to `at`. The instances of a template share them.
    std::shared_ptr<const std::vector<Point>> points{};
    std::optional<TileUse> tile{}; ///< It takes the place of `form`.
};

struct Tile {
    Point size{};
    std::vector<MapObject> shapes{}; ///< Relative to its top left corner. None is a text or a tile.
};

struct Tileset {
    std::string name{};
    std::unordered_map<std::uint32_t, Tile> tiles{}; ///< Those that the file lists.
    Tile plainTile{};                                ///< Stands for each of the others.
    std::uint32_t count = 0; ///< 0 if it is unknown, as when Tiled could not find the image.
    Point offset{};
    Point alignment{0, 1};    ///< Where a tile object's position lies in it, as a share of its size.
    bool fillsCell = false;   ///< In a tile layer, a tile is scaled to the map's grid.
    bool keepsAspect = false; ///< A scaled tile keeps its proportions, and is centred.

    const Tile& tile(std::uint32_t id) const
    {
        const auto found = tiles.find(id);
        return found == tiles.end() ? plainTile : found->second;
    }
};

/// The tilesets of a map or a template, each with its first id, in the order of those.
struct TilesetList {
    std::vector<std::pair<Gid, const Tileset*>> entries{};

    /// Nothing if the id is below that of every tileset.
    std::optional<TileUse> find(Gid gid) const
    {
        const Gid id = gid & ~gidFlags;
        const auto next = std::ranges::upper_bound(entries, id, {}, &std::pair<Gid, const Tileset*>::first);
        if (next == entries.begin())
            return std::nullopt;
        const auto& [first, tileset] = *std::prev(next);
        return TileUse{tileset, id - first, gid & gidFlags};
    }
};

/// A rectangle of cells. A layer of a finite map has just one.
struct Chunk {
    Point corner{}; ///< In cells.
    std::size_t columns = 0;
    std::size_t rows = 0;
    std::vector<Gid> gids{}; ///< Row by row. Each is 0, flags aside, or is in one of the map's tilesets.

    /// The column and the row in the map of `gids[index]`.
    Point cellOf(std::size_t index) const
    {
        const std::size_t row = index / columns;
        return corner + Point{static_cast<double>(index % columns), static_cast<double>(row)};
    }
};

struct MapLayer {
    std::string name{};
    Point offset{}; ///< With those of its groups.
    bool isGroup = false;
    std::optional<std::size_t> group{}; ///< An index into the map's layers, below this layer's own.
    std::vector<Chunk> chunks{};
    std::vector<MapObject> objects{};
};

struct Map {
    Point cellSize{};
    std::optional<Point> size{}; ///< In cells. An infinite map has none.
    TilesetList tilesets{};
    std::vector<MapLayer> layers{}; ///< Groups, tile layers and object layers, in the order of the file.
    /// Every tileset that is pointed to, with those of templates.
    std::vector<std::unique_ptr<const Tileset>> ownedTilesets{};
};

} // namespace gridtune::tiled
