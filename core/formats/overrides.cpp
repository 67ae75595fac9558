#include "core/formats/overrides.hpp"

#include "core/formats/layer_names.hpp"
#include "core/formats/text/field.hpp"
#include "core/scene/scene_check.hpp"
#include "core/targets/target.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

/// The config's layers come first, so that they keep the indices that a game was given. The
/// scene's other layers follow, and collide as they did.
Result<Layers> mergedLayers(const Layers& scene, const Layers& config)
{
    Layers merged = config;
    for (Layer layer = 0; layer < config.count(); ++layer) {
        // It fails only where the config has both spellings, and then each keeps its own.
        std::ignore = merged.rename(layer, layerSpelling(scene, config.name(layer)));
    }
    std::vector<Layer> own;
    for (Layer layer = 0; layer < scene.count(); ++layer) {
        const auto found = merged.findOrAdd(scene.name(layer));
        if (!found)
            return fail(found.error().cause, "with the config's layers");
        own.push_back(*found);
        if (*found >= config.count())
            merged.setQuery(*found, scene.isQuery(layer));
    }
    for (Layer a = 0; a < scene.count(); ++a) {
        for (Layer b = a; b < scene.count(); ++b) {
            if (std::max(own[a], own[b]) >= config.count())
                merged.setCollide(own[a], own[b], scene.matrix().collides(a, b));
        }
    }
    return merged;
}

/// A scene keeps its dimension. `source` says where the world comes from.
Result<> setWorld(Scene& scene, const Bounds& world, const std::string& source)
{
    if (dimensionsOf(world) != scene.dimensions())
        return fail(fmt::format("this world is {}D, and the scene is {}D{}", dimensionsOf(world),
                                scene.dimensions(),
                                scene.recording ? "; a recording is 3D with --3d, and 2D without" : ""),
                    source);
    scene.world = world;
    return {};
}

/// A layer's name may hold a colon too, so each colon is tried.
Result<> addCollision(Layers& layers, std::string_view pair)
{
    Result<> added =
        fail(inQuotes(pair) + " is not two layers with a colon between, such as bullets:enemies");
    for (std::size_t colon = pair.find(':'); !added && colon != std::string_view::npos;
         colon = pair.find(':', colon + 1))
        added = addCollisionByName(layers, pair.substr(0, colon), pair.substr(colon + 1));
    return added;
}

Result<> applyLayers(Layers& layers, const Overrides& overrides)
{
    const Layers before = layers;
    for (Layer layer = 0; layer < layers.count() && !overrides.queryLayers.empty(); ++layer)
        layers.setQuery(layer, false);
    for (const std::string& name : overrides.queryLayers) {
        const auto layer = layers.find(layerSpelling(layers, name));
        if (!layer)
            return fail(layer.error().cause, "--query-layer");
        layers.setQuery(*layer, true);
    }
    if (overrides.collisions.empty() && before.matrix() != LayerMatrix()) {
        // The scene's own list stands, so it must still be possible.
        for (const auto& [a, b] : before.collisions()) {
            if (const auto kept = layers.addCollision(layers.name(a), layers.name(b)); !kept)
                return fail(kept.error().cause + "; give a new list with --collide", "--query-layer");
        }
    }
    if (!overrides.collisions.empty())
        layers.clearCollisions();
    for (const std::string& pair : overrides.collisions) {
        if (const auto added = addCollision(layers, pair); !added)
            return fail(added.error().cause, "--collide");
    }
    return {};
}

/// No option can spoil an object, and checking millions of them again would take seconds.
Result<> checkAllButObjects(Scene& scene)
{
    auto objects = std::exchange(scene.objects, {});
    auto checked = checkScene(scene);
    scene.objects = std::move(objects);
    return checked;
}

} // namespace

Result<Bounds> parseWorld(std::string_view text)
{
    std::vector<double> numbers;
    for (const std::string_view part : splitAt(text, ',')) {
        const auto number = parseNumber(part);
        if (!number)
            return fail(number.error());
        numbers.push_back(*number);
    }
    if (numbers.size() != 4 && numbers.size() != 6)
        return fail(inQuotes(text) + " is not four numbers, such as 0,0,1334,750, or six for 3D");
    const int dimensions = static_cast<int>(numbers.size()) / 2;
    Bounds world;
    for (int axis = 0; axis < dimensions; ++axis) {
        world.min[axis] = numbers[axis];
        world.max[axis] = numbers[dimensions + axis];
    }
    return checkWorld(world, dimensions).map([&] { return world; });
}

Result<> takeOverConfig(Scene& scene, const Scene& config, const std::filesystem::path& path)
{
    if (auto set = setWorld(scene, config.world, "config " + path.string()); !set)
        return set;
    scene.numbers = config.numbers;
    scene.grid = {config.grid.target, config.grid.maxDepth ? config.grid.maxDepth : scene.grid.maxDepth,
                  config.grid.cellLimit ? config.grid.cellLimit : scene.grid.cellLimit};
    if (config.layers == newScene().layers)
        return {};
    return mergedLayers(scene.layers, config.layers).map([&](const Layers& layers) {
        scene.setLayers(layers);
    });
}

Result<> applyOverrides(Scene& scene, const Overrides& overrides)
{
    scene.grid.target = overrides.target.value_or(scene.grid.target);
    scene.grid.maxDepth = overrides.maxDepth ? overrides.maxDepth : scene.grid.maxDepth;
    scene.grid.cellLimit = overrides.cellLimit ? overrides.cellLimit : scene.grid.cellLimit;
    scene.numbers = overrides.numbers.value_or(scene.numbers);
    scene.volume = overrides.volume.value_or(scene.volume);
    scene.seed = overrides.seed.value_or(scene.seed);
    for (Emitter& emitter : scene.emitters)
        emitter.rank = emitter.program ? overrides.rank.value_or(emitter.rank) : emitter.rank;
    if (overrides.frames)
        scene.frames = std::min(*overrides.frames, scene.frameCount());
    return setWorld(scene, overrides.world.value_or(scene.world), "--world")
        .and_then([&] { return applyLayers(scene.layers, overrides); })
        .and_then([&] { return checkTarget(scene); })
        .and_then([&] { return checkAllButObjects(scene); });
}

} // namespace gridtune
