#pragma once

#include "core/formats/scene_reader.hpp"

#include <stop_token>

namespace gridtune {

/// What the command line says about a scene. These win over the config, which wins over the file.
struct Overrides {
    std::filesystem::path config{};
    std::optional<std::string> target{};
    std::optional<int> maxDepth{};
    std::optional<int> cellLimit{};
    std::optional<Bounds> world{};
    std::optional<Numbers> numbers{};
    std::optional<Volume> volume{};
    std::optional<int> frames{}; ///< The first so many.
    std::optional<int> seed{};
    std::vector<std::string> collisions{};  ///< Each "A:B". If there are any, they replace the scene's.
    std::vector<std::string> queryLayers{}; ///< Likewise.
    ImportOptions import{};                 ///< Each that is given replaces that of a linked recording.

    bool operator==(const Overrides&) const = default;
};

/// Opens a scene, a config or a recording as a checked scene. Errors and warnings name their file.
Result<LoadedScene> loadScene(const std::filesystem::path& path, const Overrides& overrides = {},
                              const std::stop_token& stop = {});

/// Gives `loaded` the world, the setting, the numbers and the layers of the config at `path`, and adds its
/// warnings.
Result<> applyConfig(LoadedScene& loaded, const std::filesystem::path& path);

} // namespace gridtune
