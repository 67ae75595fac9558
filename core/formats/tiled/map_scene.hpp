#pragma once

#include "core/formats/scene_reader.hpp"
#include "core/formats/tiled/map.hpp"
#include "core/formats/tiled/map_report.hpp"

#include <stop_token>

namespace gridtune::tiled {

/// The map's shapes, as still objects in one passive layer. In the `solidLayers`, a tile with no shapes is a
/// box. `report` is filled in even if there is no scene.
Result<LoadedScene> sceneOfMap(const Map& map, const std::vector<std::string>& solidLayers, MapReport& report,
                               const std::stop_token& stop = {});

} // namespace gridtune::tiled
