#include "core/formats/scene_writer.hpp"

#include "core/formats/choice_json.hpp"
#include "core/formats/item_writer.hpp"
#include "core/formats/output_file.hpp"
#include "core/formats/value_writer.hpp"
#include "core/scene/bulletml/program.hpp"
#include "core/targets/target_kind.hpp"

#include <QByteArrayView>

namespace gridtune {
namespace {

namespace fs = std::filesystem;

std::string linkedPathText(const fs::path& path, const fs::path& folder)
{
    const fs::path relative = path.lexically_relative(folder);
    const std::u8string text = (relative.empty() ? path : relative).generic_u8string();
    return {text.begin(), text.end()};
}

void addOtherScenes(JsonObject& json, const Scene& scene, const fs::path& folder)
{
    std::vector<std::string> paths;
    paths.reserve(scene.otherScenes.size());
    for (const fs::path& path : scene.otherScenes)
        paths.push_back(jsonString(linkedPathText(path, folder)));
    if (!paths.empty())
        json.add("other_scenes", jsonList(paths));
}

JsonObject recordingMembers(const RecordingLink& link, const fs::path& folder, int dimensions)
{
    JsonObject json;
    if (link.rows)
        json.add("rows", jsonString(*link.rows));
    else
        json.add("path", jsonString(linkedPathText(link.path, folder)));
    addKeys(json, withFallback(link.options, link.source->inferredOptions()), dimensions);
    return json;
}

JsonObject worldMembers(const Bounds& world)
{
    const int dimensions = dimensionsOf(world);
    JsonObject json;
    json.add("min", toJson(world.min, dimensions)).add("max", toJson(world.max, dimensions));
    return json;
}

JsonObject comparisonMembers(const Comparison& comparison, int dimensions)
{
    JsonObject json = choiceJson(comparison.pinned);
    addKeys(json, comparison, dimensions);
    return json;
}

/// A key that was unknown to an earlier target is left out if it is a parameter of this one.
std::string inlinedChoice(JsonObject json, const TargetChoice& choice, const UnknownKeys& keys)
{
    addUnknownKeys(json, keys, [&](std::string_view key) {
        return std::ranges::count(kindOf(choice).parameters, key, &Parameter::name) > 0;
    });
    return json.inlined();
}

std::string inlinedWith(JsonObject json, const UnknownKeys& keys)
{
    addUnknownKeys(json, keys);
    return json.inlined();
}

std::string vanishJson(const Layers& layers, std::uint32_t mask)
{
    if (mask == everyLayer)
        return "true";
    std::vector<std::string> names;
    for (Layer layer = 0; layer < layers.count(); ++layer) {
        if ((mask >> layer & 1U) != 0)
            names.push_back(jsonString(layers.name(layer)));
    }
    return jsonList(names);
}

void addSceneLayers(JsonObject& json, const Layers& layers)
{
    std::vector<std::string> items;
    for (Layer layer = 0; layer < layers.count(); ++layer) {
        JsonObject item;
        item.add("name", jsonString(layers.name(layer)));
        if (layers.isQuery(layer))
            item.add("query", "true");
        if (layers.isPassive(layer))
            item.add("passive", "true");
        if (layers.isSwept(layer))
            item.add("swept", "true");
        if (layers.vanishes(layer))
            item.add("vanishes", vanishJson(layers, layers.vanishMask(layer)));
        items.push_back(inlinedWith(std::move(item), layers.unknownKeys(layer)));
    }
    if (layers.count() != 1 || layers.name(0) != defaultLayerName || layers.isQuery(0) ||
        layers.isPassive(0) || layers.isSwept(0) || layers.vanishes(0) ||
        layers.unknownKeys(0) != UnknownKeys())
        json.add("layers", jsonList(items));
    if (layers.allCollide())
        return;
    items.clear();
    for (const auto& [a, b] : layers.collisions())
        items.push_back(jsonList({jsonString(layers.name(a)), jsonString(layers.name(b))}));
    json.add("collisions", jsonList(items));
}

template <class Item, class Project = std::identity>
std::string itemLines(const Scene& scene, const std::vector<Item>& items, const Project& project = {})
{
    std::vector<std::string> lines;
    lines.reserve(items.size());
    for (const Item& item : items)
        lines.push_back(itemJson(project(item), scene.layers, scene.dimensions()));
    return jsonLines(lines);
}

} // namespace

std::string worldJson(const Bounds& world)
{
    return worldMembers(world).inlined();
}

void addLayers(JsonObject& json, Layers layers)
{
    for (Layer layer = 0; layer < layers.count(); ++layer) {
        layers.setUnknownKeys(layer, {});
        layers.setSwept(layer, false);
        layers.setVanishMask(layer, 0);
    }
    addSceneLayers(json, layers);
}

Result<> checkSceneTexts(const Scene& scene, const fs::path& folder)
{
    const auto isUtf8 = [](std::string_view text) { return QByteArrayView(text).isValidUtf8(); };
    const auto refuse = [](const std::string& what) {
        return fail("a scene file holds only UTF-8, and " + what + " has bytes that are not");
    };
    for (const fs::path& path : scene.otherScenes) {
        if (!isUtf8(linkedPathText(path, folder)))
            return refuse("the path of the other scene " + inQuotes(path.filename().string()));
    }
    if (const auto& link = scene.recording) {
        if (!isUtf8(linkedPathText(link->path, folder)))
            return fail(Error{"a scene cannot link to this recording, because its path is not UTF-8; rename "
                              "the file or its folder"}
                            .inFile(link->path.string()));
        if (!isUtf8(link->options.columns))
            return refuse("the list of columns");
        if (link->rows && !isUtf8(*link->rows))
            return refuse("the text of the recording");
    }
    for (Layer layer = 0; layer < scene.layers.count(); ++layer) {
        if (!isUtf8(scene.layers.name(layer)))
            return refuse("the layer " + inQuotes(scene.layers.name(layer)));
    }
    for (const Emitter& emitter : scene.emitters) {
        if (emitter.program && !isUtf8(emitter.program->source))
            return refuse("the BulletML of the emitter " + inQuotes(emitter.id.text));
    }
    for (const auto& object : scene.objects) {
        if (!isUtf8(object->id.text))
            return refuse("the id " + inQuotes(object->id.text));
    }
    return {};
}

std::string sceneText(const Scene& scene, const fs::path& folder)
{
    const int dimensions = scene.dimensions();
    const UnknownSceneKeys& unknown = scene.unknownKeys;
    JsonObject json;
    json.add("format", jsonString(sceneFormat)).add("version", toJson(sceneVersion));
    json.add("world", inlinedWith(worldMembers(scene.world), unknown.world));
    if (scene.grid != TargetChoice() || unknown.grid != UnknownKeys())
        json.add("grid", inlinedChoice(choiceJson(scene.grid), scene.grid, unknown.grid));
    if (const auto& comparison = scene.comparison)
        json.add("compare", inlinedChoice(comparisonMembers(*comparison, dimensions), comparison->pinned,
                                          unknown.comparison));
    addKeys(json, scene, dimensions);
    addSceneLayers(json, scene.layers);
    if (scene.recording)
        json.add("recording",
                 inlinedWith(recordingMembers(*scene.recording, folder, dimensions), unknown.recording));
    addOtherScenes(json, scene, folder);
    addUnknownKeys(json, unknown.top);

    if (!scene.queries.empty())
        json.add("queries", itemLines(scene, scene.queries));
    if (!scene.emitters.empty())
        json.add("emitters", itemLines(scene, scene.emitters));
    return json
        .add("objects",
             itemLines(scene, scene.objects, [](const auto& object) -> const Object& { return *object; }))
        .document();
}

Result<std::string> sceneFileText(const Scene& scene, const fs::path& path)
{
    if (std::error_code ignored; fs::is_other(scene.recordingPath(), ignored))
        return fail(
            "a scene cannot link to a recording that came through a pipe; write that to a file first");
    const fs::path folder = resolved(path).parent_path();
    return checkNotAnInput(path, {scene.recordingPath()})
        .and_then([&] { return checkSceneTexts(scene, folder); })
        .map([&] { return sceneText(scene, folder); });
}

Result<> saveScene(const Scene& scene, const fs::path& path)
{
    return sceneFileText(scene, path).and_then([&](const std::string& text) {
        return writeText(path, text);
    });
}

} // namespace gridtune
