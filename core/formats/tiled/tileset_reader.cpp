#include "core/formats/tiled/tileset_reader.hpp"

#include "core/base/names.hpp"
#include "core/formats/tiled/object_reader.hpp"

namespace gridtune::tiled {
namespace {

/// Row by row.
constexpr Names<int, 9> alignmentNames{
    {"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}};
constexpr Names<bool, 2> renderSizeNames{{"tile", "grid"}};
constexpr Names<bool, 2> fillModeNames{{"stretch", "preserve-aspect-fit"}};

Point readAlignment(const Node& node)
{
    const std::string name = node.text("objectalignment").value_or("unspecified");
    const int index =
        node.take("objectalignment", alignmentNames.parse(name == "unspecified" ? "bottomleft" : name));
    const std::div_t place = std::div(index, 3);
    return {place.rem * 0.5, place.quot * 0.5};
}

/// The first name is the default.
bool readSwitch(const Node& node, const char* key, const Names<bool, 2>& names)
{
    const std::optional<std::string> name = node.text(key);
    return name && node.take(key, names.parse(*name));
}

/// In a collection of images, a tile has the size of its image, or of the part of it that it shows.
Point readTileSize(const Node& node, Point usual)
{
    for (const Point size : {node.point("width", "height"), node.imageSize()}) {
        if (size.x > 0 && size.y > 0)
            return size;
    }
    return usual;
}

std::vector<MapObject> readTileShapes(const Node& tile, LinkedFiles& files)
{
    std::vector<MapObject> shapes;
    tile.forEach(Part::Collision, [&](const Node& group) {
        group.forEach(Part::Objects, [&](const Node& node) {
            if (MapObject shape = readObject(node, {}, files); shape.form != Form::Text && !shape.tile)
                shapes.push_back(std::move(shape));
        });
    });
    return shapes;
}

} // namespace

Tileset readTileset(const Node& node, LinkedFiles& files)
{
    Tileset tileset{.name = node.text("name").value_or(""),
                    .alignment = readAlignment(node),
                    .fillsCell = readSwitch(node, "tilerendersize", renderSizeNames),
                    .keepsAspect = readSwitch(node, "fillmode", fillModeNames)};
    // Tiled gives an empty collection of images a size of 0.
    const auto side = [&](const char* key) {
        return std::max(1.0, static_cast<double>(node.requiredWhole(key, 0)));
    };
    tileset.plainTile.size = {side("tilewidth"), side("tileheight")};
    tileset.count = static_cast<std::uint32_t>(node.whole("tilecount", 0).value_or(0));
    node.forEach(Part::TileOffset, [&](const Node& offset) { tileset.offset = offset.point("x", "y"); });

    bool hasShapes = false;
    node.forEach(Part::Tiles, [&](const Node& entry) {
        Tile& tile = tileset.tiles[static_cast<std::uint32_t>(entry.requiredWhole("id", 0))];
        tile = {readTileSize(entry, tileset.plainTile.size), readTileShapes(entry, files)};
        hasShapes = hasShapes || !tile.shapes.empty();
    });
    node.forEach(Part::Grid, [&](const Node& grid) {
        if (hasShapes && grid.text("orientation") == "isometric")
            grid.reject("orientation",
                        "the tileset's collision shapes are isometric, and only orthogonal ones are read");
    });
    return tileset;
}

TilesetList readTilesetList(const Node& owner, LinkedFiles& files)
{
    TilesetList list;
    owner.forEach(Part::Tilesets, [&](const Node& node) {
        const auto first = static_cast<Gid>(node.requiredWhole("firstgid", 1));
        const std::string source = node.text("source").value_or("");
        list.entries.emplace_back(first, source.empty() ? files.keep(readTileset(node, files))
                                                        : node.take("source", files.tileset(source)));
    });
    std::ranges::stable_sort(list.entries, {}, &std::pair<Gid, const Tileset*>::first);
    return list;
}

} // namespace gridtune::tiled
