#pragma once

#include "core/base/error.hpp"
#include "core/formats/tiled/map.hpp"

namespace gridtune::tiled {

/// For each of the map's layers, whether one of `names` means it or a group that holds it. A name matches in
/// any letter case, though an exact match wins, and a layer wins over a group. The error lists the layers.
Result<std::vector<bool>> findSolidLayers(const Map& map, const std::vector<std::string>& names);

/// In quotes, each once, and cut short if there are many.
std::string listOfNames(const std::vector<std::string_view>& names);
std::string listOfLayers(const Map& map);

} // namespace gridtune::tiled
