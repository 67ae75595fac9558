#pragma once

#include "core/formats/tiled/linked_files.hpp"

namespace gridtune::tiled {

/// `tilesets` are those of the file that holds `node`. What the node does not say comes from its template.
MapObject readObject(const Node& node, const TilesetList& tilesets, LinkedFiles& files);

} // namespace gridtune::tiled
