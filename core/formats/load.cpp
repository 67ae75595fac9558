#include "core/formats/load.hpp"

#include "core/formats/field.hpp"
#include "core/formats/recording_reader.hpp"
#include "core/formats/text_file.hpp"
#include "core/scene/limits.hpp"
#include "core/scene/scene_check.hpp"
#include "core/targets/target.hpp"

#include <fmt/core.h>

namespace gridtune {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path)
{
    std::error_code problem;
    const fs::path full = fs::weakly_canonical(fs::absolute(path, problem), problem);
    return problem ? path : full;
}

Bounds worldAround(Bounds bounds, int dimensions)
{
    if (dimensions == 2)
        bounds.min.z = bounds.max.z = 0;
    for (int axis = 0; axis < dimensions; ++axis) {
        bounds.min[axis] = std::clamp(bounds.min[axis], -limits::coordinate, limits::coordinate - 1);
        bounds.max[axis] = std::clamp(bounds.max[axis], -limits::coordinate + 1, limits::coordinate);
        if (bounds.min[axis] >= bounds.max[axis]) {
            bounds.min[axis] = std::max(bounds.min[axis] - 0.5, -limits::coordinate);
            bounds.max[axis] += 0.5;
        }
    }
    return bounds;
}

ImportOptions combined(const ImportOptions& saved, const ImportOptions& given)
{
    return {given.columns.empty() ? saved.columns : given.columns, given.radius ? given.radius : saved.radius,
            given.origin ? given.origin : saved.origin, saved.skipBadRows || given.skipBadRows, saved.is3d};
}

Result<LoadedScene> sceneOfRecording(const fs::path& path, std::string_view text,
                                     const ImportOptions& options, const std::stop_token& stop)
{
    LoadedScene loaded{{}, FileKind::Recording};
    const auto source = readRecording(text, options, loaded.warnings, stop);
    if (!source)
        return fail(source.error());
    loaded.scene.world = worldAround((*source)->bounds(), options.is3d ? 3 : 2);
    for (const std::string& name : (*source)->layerNames())
        loaded.scene.layers.findOrAdd(name);
    loaded.scene.recording = {resolved(path), options, *source};
    return loaded;
}

Result<LoadedScene> read(const fs::path& path, const ImportOptions& import, const std::stop_token& stop)
{
    const auto text = readText(path);
    if (!text)
        return fail(text.error());
    const std::string_view content = trimmed(*text);
    if (content.empty())
        return fail("the file is empty");
    if (!content.starts_with('{') && path.extension() != ".gridtune" && path.extension() != ".json")
        return sceneOfRecording(path, *text, import, stop);

    Warnings notes;
    auto loaded = readScene(*text, [&](RecordingLink& link) {
        link.path = resolved(resolved(path).parent_path() / link.path);
        link.options = combined(link.options, import);
        return readText(link.path)
            .and_then(
                [&](const std::string& table) { return readRecording(table, link.options, notes, stop); })
            .map([&](std::shared_ptr<const FrameSource> source) { link.source = std::move(source); })
            .map_error([&](const Error& error) { return error.inFile(link.path.string()); });
    });
    if (loaded && import.is3d && loaded->scene.dimensions() == 2)
        return fail("the file's world is 2D", "--3d");
    if (loaded && !loaded->scene.recording && import != ImportOptions{.is3d = import.is3d})
        notes.emplace_back("--columns, --radius, --origin and --skip-bad-rows apply only to recordings");
    if (loaded)
        std::ranges::move(notes, std::back_inserter(loaded->warnings));
    return loaded;
}

/// The config's layers come first, so that they keep the indices that a game was given. The
/// scene's other layers follow, and collide as they did.
Result<Layers> mergedLayers(const Layers& scene, const Layers& config)
{
    Layers merged = config;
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

Result<> takeOver(Scene& scene, const Scene& config, const fs::path& path)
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

/// A layer's name may hold a colon too, so each colon is tried.
Result<> addCollision(Layers& layers, std::string_view pair)
{
    Result<> added =
        fail(inQuotes(pair) + " is not two layers with a colon between, such as bullets:enemies");
    for (std::size_t colon = pair.find(':'); !added && colon != std::string_view::npos;
         colon = pair.find(':', colon + 1))
        added = layers.addCollision(pair.substr(0, colon), pair.substr(colon + 1));
    return added;
}

Result<> applyLayers(Layers& layers, const Overrides& overrides)
{
    const Layers before = layers;
    for (Layer layer = 0; layer < layers.count() && !overrides.queryLayers.empty(); ++layer)
        layers.setQuery(layer, false);
    for (const std::string& name : overrides.queryLayers) {
        const auto layer = layers.find(name);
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

Result<> apply(LoadedScene& loaded, const Overrides& overrides)
{
    Scene& scene = loaded.scene;
    if (!overrides.config.empty()) {
        if (auto applied = applyConfig(loaded, overrides.config); !applied)
            return applied;
    }
    scene.grid.target = overrides.target.value_or(scene.grid.target);
    scene.grid.maxDepth = overrides.maxDepth ? overrides.maxDepth : scene.grid.maxDepth;
    scene.grid.cellLimit = overrides.cellLimit ? overrides.cellLimit : scene.grid.cellLimit;
    scene.numbers = overrides.numbers.value_or(scene.numbers);
    scene.volume = overrides.volume.value_or(scene.volume);
    scene.seed = overrides.seed.value_or(scene.seed);
    if (overrides.frames)
        scene.frames = std::min(*overrides.frames, scene.frameCount());
    return setWorld(scene, overrides.world.value_or(scene.world), "--world")
        .and_then([&] { return applyLayers(scene.layers, overrides); })
        .and_then([&] { return checkTarget(scene); })
        .and_then([&] { return checkScene(scene); });
}

} // namespace

Result<> applyConfig(LoadedScene& loaded, const fs::path& path)
{
    const auto config = loadScene(path);
    if (!config)
        return fail(config.error());
    if (config->kind != FileKind::Config)
        return fail(Error{"this is no config; one is written by exporting to JSON"}.inFile(path.string()));
    for (const std::string& warning : config->warnings)
        loaded.warnings.push_back("config " + warning);
    return takeOver(loaded.scene, config->scene, path);
}

Result<LoadedScene> loadScene(const fs::path& path, const Overrides& overrides, const std::stop_token& stop)
{
    auto loaded = read(path, overrides.import, stop);
    const Result<> applied = loaded ? apply(*loaded, overrides) : fail(loaded.error());
    if (!applied)
        return fail(applied.error().inFile(path.string()));
    for (const auto& warningsOf : {idleLayerWarnings, sharedIdWarnings})
        std::ranges::move(warningsOf(loaded->scene), std::back_inserter(loaded->warnings));
    for (std::string& warning : loaded->warnings)
        warning = Error{warning}.inFile(path.string()).message();
    return loaded;
}

} // namespace gridtune
