#pragma once

// Pictures for the command line. They need no display, and no application object.

#include "core/scene/scene.hpp"
#include "core/tuning/tune.hpp"
#include "ui/canvas/image_file.hpp"

#include <filesystem>

namespace gridtune::ui {

struct RenderOptions {
    int frame = 0;                            ///< Its index.
    std::optional<std::array<int, 2>> size{}; ///< In pixels. Without it, one that suits the world.
    bool isDark = false;
    bool isBold = false; ///< As in a presentation.
    bool showsVolumes = false;
    bool isYUp = false;
};

/// The bytes of the picture's file.
Result<std::string> renderFrame(const SceneSnapshot& scene, const RenderOptions& options, ImageFormat format,
                                Warnings& warnings);
/// Of a PNG, an SVG or a CSV table, as the extension of `path` says.
Result<std::string> renderHeatMap(const Tuning& tuning, const std::filesystem::path& path);

} // namespace gridtune::ui
