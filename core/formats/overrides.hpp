#pragma once

#include "core/formats/parameter_text.hpp"

namespace gridtune {

/// What the command line says about a scene. These win over the config, which wins over the file.
struct Overrides {
    std::filesystem::path config{};
    std::optional<std::string> target{};
    std::vector<Assignment> parameters{}; ///< Of two with one name, the later wins.
    /// If so, those that the target lacks are no error, since they may be for a program of the user's.
    bool allowsOtherParameters = false;
    std::optional<Bounds> world{};
    std::optional<Numbers> numbers{};
    std::optional<Volume> volume{};
    std::optional<int> frames{}; ///< The first so many.
    std::optional<int> seed{};
    std::optional<double> rank{};             ///< Of every BulletML emitter.
    std::vector<std::string> collisions{};    ///< Each "A:B". If there are any, they replace the scene's.
    std::vector<std::string> queryLayers{};   ///< Likewise.
    std::vector<std::string> passiveLayers{}; ///< Likewise.
    std::vector<std::string> sweptLayers{};   ///< Likewise.
    std::vector<std::string> solidLayers{};   ///< Of a map. Their tiles that have no shapes become boxes.
    ImportOptions import{};                   ///< Each that is given replaces that of a linked recording.
    /// Takes the place of the recording that the file is or links to. It may have been read already.
    std::optional<RecordingLink> recording{};
    /// The scene gets those of these layers that it lacks, so that the options above may name them.
    std::vector<std::string> sharedLayers{};

    bool operator==(const Overrides&) const = default;
};

/// From "X0,Y0,X1,Y1", or six numbers in 3D.
Result<Bounds> parseWorld(std::string_view text);

/// All but those that say what to read: `config`, `solidLayers`, `import` and `recording`. The scene is then
/// checked.
Result<Warnings> applyOverrides(Scene& scene, const Overrides& overrides);

/// Gives `scene` the world, the setting, the numbers and the layers of `config`, which came from `path`.
Result<Warnings> takeOverConfig(Scene& scene, const Scene& config, const std::filesystem::path& path);

} // namespace gridtune
