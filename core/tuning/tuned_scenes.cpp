#include "core/tuning/tuned_scenes.hpp"

#include "core/formats/layer_names.hpp"
#include "core/targets/target_kind.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

/// Whether every layer that the scene uses is among `layers`, and collides there as it does in the scene.
bool coversLayersOf(const Layers& layers, const Scene& scene)
{
    std::vector<std::pair<Layer, Layer>> matches;
    for (Layer own = 0; own < scene.layers.count(); ++own) {
        if (!scene.uses(own))
            continue;
        const auto match = layers.find(layerSpelling(layers, scene.layers.name(own)));
        if (!match)
            return false;
        matches.emplace_back(own, *match);
        for (const auto& [otherOwn, otherMatch] : matches) {
            if (scene.layers.collide(own, otherOwn) != layers.collide(*match, otherMatch))
                return false;
        }
    }
    return true;
}

} // namespace

Result<> checkCanJoin(const LoadedScene& other, const Scene& first)
{
    if (other.kind == FileKind::Config)
        return fail("this is a config, with no objects to tune");
    if (other.scene.dimensions() != first.dimensions())
        return fail(fmt::format("this scene is {}D, and cannot share a setting with a {}D scene",
                                other.scene.dimensions(), first.dimensions()));
    return {};
}

std::string exportCaveatFor(const TunedScenes& scenes)
{
    const Scene& first = *scenes.front().scene;
    const bool hasWorld = kindOf(first.grid).structure == Structure::Tree;
    for (const TunedScene& other : scenes) {
        if (hasWorld && other.scene->world != first.world)
            return fmt::format("The exported world is that of {}. {} was tuned in another world, which your "
                               "game must give the tree there.",
                               scenes.front().name, other.name);
        if (!coversLayersOf(first.layers, *other.scene))
            return fmt::format("The exported layers are those of {}, and {} has others.", scenes.front().name,
                               other.name);
    }
    return {};
}

} // namespace gridtune
