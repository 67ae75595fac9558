#pragma once

#include "core/formats/tiled/linked_files.hpp"

namespace gridtune::tiled {

/// From the root of a tileset's file, or from a tileset that is embedded in a map.
Tileset readTileset(const Node& node, LinkedFiles& files);

/// Those that a map or a template embeds or names.
TilesetList readTilesetList(const Node& owner, LinkedFiles& files);

} // namespace gridtune::tiled
