#pragma once

// A layer's name in a recording or an option matches in any letter case, and without surrounding spaces.

#include "core/scene/layers.hpp"

namespace gridtune {

std::string withoutSurroundingSpaces(std::string_view name);
/// The same for all names that match.
std::string layerKey(std::string_view name);

/// The name of the layer that `name` means, or else `name` itself. An exact match wins.
std::string layerSpelling(const Layers& layers, std::string_view name);
Result<> addCollisionByName(Layers& layers, std::string_view a, std::string_view b);

using LayerNamePair = std::pair<std::string, std::string>;
/// Each way to read "A:B". There are several if a name holds a colon too.
Result<std::vector<LayerNamePair>> splitLayerPair(std::string_view text);

} // namespace gridtune
