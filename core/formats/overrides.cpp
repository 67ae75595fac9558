#include "core/formats/overrides.hpp"

#include "core/formats/layer_names.hpp"
#include "core/formats/target_change.hpp"
#include "core/formats/text/field.hpp"
#include "core/scene/scene_check.hpp"
#include "core/targets/new_scene.hpp"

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
        if (*found >= config.count()) {
            merged.setQuery(*found, scene.isQuery(layer));
            merged.setPassive(*found, scene.isPassive(layer));
        }
    }
    for (Layer a = 0; a < scene.count(); ++a) {
        merged.setSwept(own[a], scene.isSwept(a));
        merged.vanishLike(own[a], scene, a);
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

Result<> addCollision(Layers& layers, std::string_view text)
{
    return splitLayerPair(text).and_then([&](const std::vector<LayerNamePair>& readings) {
        Result<> added;
        for (const auto& [a, b] : readings) {
            if (added = addCollisionByName(layers, a, b); added)
                break;
        }
        return added;
    });
}

/// If there are any `names`, those layers alone are marked.
Result<> markLayers(Layers& layers, const std::vector<std::string>& names, void (Layers::*mark)(Layer, bool),
                    const std::string& option)
{
    for (Layer layer = 0; layer < layers.count() && !names.empty(); ++layer)
        (layers.*mark)(layer, false);
    for (const std::string& name : names) {
        const auto layer = layers.find(layerSpelling(layers, name));
        if (!layer)
            return fail(layer.error().cause, option);
        (layers.*mark)(*layer, true);
    }
    return {};
}

Result<> applyLayerRoles(Layers& layers, const Overrides& overrides)
{
    if (auto marked = markLayers(layers, overrides.queryLayers, &Layers::setQuery, "--query-layer"); !marked)
        return marked;
    if (auto marked = markLayers(layers, overrides.passiveLayers, &Layers::setPassive, "--passive-layer");
        !marked)
        return marked;
    for (const std::string& name : overrides.queryLayers) {
        if (layers.isPassive(*layers.find(layerSpelling(layers, name))))
            return fail(inQuotes(name) + " is a --query-layer too, but a passive layer never queries",
                        "--passive-layer");
    }
    return {};
}

Result<> applyLayers(Layers& layers, const Overrides& overrides)
{
    for (const std::string& name : overrides.sharedLayers) {
        if (const auto added = layers.findOrAdd(layerSpelling(layers, name)); !added)
            return fail(added.error());
    }
    const Layers before = layers;
    if (auto applied = applyLayerRoles(layers, overrides); !applied)
        return applied;
    if (auto marked = markLayers(layers, overrides.sweptLayers, &Layers::setSwept, "--swept-layer"); !marked)
        return marked;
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

Result<Warnings> applyTarget(TargetChoice& choice, const Overrides& overrides)
{
    TargetChange change(choice);
    change.setTarget(overrides.target.value_or(""));
    const TargetKind& kind = kindOf(choice);
    for (const Assignment& assignment : overrides.parameters) {
        if (overrides.allowsOtherParameters &&
            std::ranges::count(kind.parameters, assignment.name, &Parameter::name) == 0)
            continue;
        if (const auto set = change.set(assignment); !set)
            return fail(set.error());
    }
    return change.warnings();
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

Result<Warnings> takeOverConfig(Scene& scene, const Scene& config, const std::filesystem::path& path)
{
    if (auto set = setWorld(scene, config.world, "config " + path.string()); !set)
        return fail(set.error());
    scene.numbers = config.numbers;
    TargetChange change(scene.grid);
    change.takeOver(config.grid);
    if (config.layers == newScene().layers)
        return change.warnings();
    return mergedLayers(scene.layers, config.layers).map([&](const Layers& layers) {
        scene.setLayers(layers);
        return change.warnings();
    });
}

Result<Warnings> applyOverrides(Scene& scene, const Overrides& overrides)
{
    auto warnings = applyTarget(scene.grid, overrides);
    if (!warnings)
        return warnings;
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
        // No option can spoil an object, and checking millions of them again would take seconds.
        .and_then([&] { return checkEditedScene(scene, {}); })
        .map([&] { return *warnings; });
}

} // namespace gridtune
