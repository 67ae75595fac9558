#pragma once

#include "core/tuning/tune.hpp"
#include "ui/theme/colors.hpp"

#include <filesystem>

namespace gridtune::ui {

Result<> checkHeatMapName(const std::filesystem::path& path);
/// The bytes of a PNG or an SVG with the recommendation above the map, or of a CSV table, as the extension
/// says.
Result<std::string> encodeHeatMap(const Tuning& tuning, const std::filesystem::path& path,
                                  const Colors& colors);

} // namespace gridtune::ui
