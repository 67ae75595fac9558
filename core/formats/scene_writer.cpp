#include "core/formats/scene_writer.hpp"

#include "core/formats/choice_json.hpp"
#include "core/formats/output_file.hpp"
#include "core/formats/scene_keys.hpp"
#include "core/formats/text/field.hpp"
#include "core/scene/bulletml/program.hpp"
#include "core/targets/target_kind.hpp"

#include <QByteArrayView>

namespace gridtune {
namespace {

namespace fs = std::filesystem;

std::string toJson(double value)
{
    return numberText(value);
}
std::string toJson(int value)
{
    return std::to_string(value);
}
std::string toJson(bool value)
{
    return value ? "true" : "false";
}
std::string toJson(const std::string& value)
{
    return jsonString(value);
}
template <NamedEnum Enum>
std::string toJson(Enum value)
{
    return jsonString(namesOf(value).of(value));
}
std::string toJson(Range value)
{
    return value.min == value.max ? toJson(value.min) : jsonList({toJson(value.min), toJson(value.max)});
}
std::string toJson(const Name& value)
{
    return value.isNumber ? value.text : jsonString(value.text);
}

/// Only a point needs to know the scene's dimension.
template <class T>
std::string toJson(const T& value, int /*dimensions*/)
{
    return toJson(value);
}

std::string toJson(Point value, int dimensions)
{
    std::vector<std::string> numbers(dimensions);
    for (int axis = 0; axis < dimensions; ++axis)
        numbers[axis] = toJson(value[axis]);
    return jsonList(numbers);
}

template <class T>
std::string toJson(const std::optional<T>& value, int dimensions)
{
    return toJson(*value, dimensions);
}

template <class Owner>
void addKeys(JsonObject& json, const Owner& owner, int dimensions)
{
    const Owner defaults{};
    visitKeys(owner, [&](const char* key, auto member) {
        if (owner.*member != defaults.*member)
            json.add(key, toJson(owner.*member, dimensions));
    });
}

/// Whether the reader takes the key for one of the owner's, even where its default is left unwritten.
template <class Owner>
bool isOptionalKeyOf(const Owner& owner, std::string_view key)
{
    bool found = false;
    visitKeys(owner, [&](const char* known, auto /*member*/) { found = found || key == known; });
    return found;
}

/// An edit may have given a key a meaning, as `radius` has once a box is a circle. Such a key is left out:
/// one that `json` has by now, or that `isKnown`.
void addUnknownKeys(JsonObject& json, const UnknownKeys& keys,
                    const std::function<bool(std::string_view)>& isKnown = {})
{
    std::vector<const UnknownKeys::Member*> kept;
    for (const UnknownKeys::Member& member : keys.members()) {
        if (!json.has(member.first) && !(isKnown && isKnown(member.first)))
            kept.push_back(&member);
    }
    for (const UnknownKeys::Member* member : kept)
        json.addEscaped(member->first, member->second);
}

void addLayerOf(JsonObject& json, const std::string& layer)
{
    if (layer != defaultLayerName)
        json.add("layer", jsonString(layer));
}

std::string objectJson(const Object& object, const Layers& layers, int dimensions)
{
    const Shape& shape = object.shape;
    JsonObject json;
    json.add("id", toJson(object.id))
        .add("shape", jsonString(nameOf(shape.kind, dimensions)))
        .add("at", toJson(object.at, dimensions));
    if (shape.hasPoints()) {
        std::vector<std::string> points;
        std::ranges::transform(shape.points, std::back_inserter(points),
                               [&](Point point) { return toJson(point, dimensions); });
        json.add("points", jsonList(points));
    }
    if (shape.hasRadius())
        json.add("radius", toJson(shape.radius));
    if (shape.hasSize())
        json.add("size", toJson(shape.size, dimensions));
    if (shape.angle != 0)
        json.add("angle", toJson(shape.angle));
    addKeys(json, object, dimensions);
    addLayerOf(json, layers.name(object.layer));
    addUnknownKeys(json, object.unknownKeys,
                   [&](std::string_view key) { return key == "angle" && shape.hasAngle(); });
    return json.inlined();
}

std::string emitterJson(const Emitter& emitter, const Layers& layers, int dimensions)
{
    JsonObject json;
    json.add("id", toJson(emitter.id)).add("pattern", jsonString(patternNames.of(emitter.pattern)));
    json.add("shape", jsonString(nameOf(emitter.shape, dimensions)));
    addKeys(json, emitter, dimensions);
    addLayerOf(json, layers.name(emitter.layer));
    if (emitter.program)
        json.add("xml", jsonString(emitter.program->source));
    addUnknownKeys(json, emitter.unknownKeys,
                   [&](std::string_view key) { return isOptionalKeyOf(emitter, key); });
    return json.inlined();
}

std::string linkedPathText(const RecordingLink& link, const fs::path& folder)
{
    const fs::path relative = link.path.lexically_relative(folder);
    const std::u8string text = (relative.empty() ? link.path : relative).generic_u8string();
    return {text.begin(), text.end()};
}

JsonObject recordingMembers(const RecordingLink& link, const fs::path& folder, int dimensions)
{
    JsonObject json;
    if (link.rows)
        json.add("rows", jsonString(*link.rows));
    else
        json.add("path", jsonString(linkedPathText(link, folder)));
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
        items.push_back(inlinedWith(std::move(item), layers.unknownKeys(layer)));
    }
    if (layers.count() != 1 || layers.name(0) != defaultLayerName || layers.isQuery(0) ||
        layers.isPassive(0) || layers.unknownKeys(0) != UnknownKeys())
        json.add("layers", jsonList(items));
    if (layers.allCollide())
        return;
    items.clear();
    for (const auto& [a, b] : layers.collisions())
        items.push_back(jsonList({jsonString(layers.name(a)), jsonString(layers.name(b))}));
    json.add("collisions", jsonList(items));
}

} // namespace

std::string worldJson(const Bounds& world)
{
    return worldMembers(world).inlined();
}

void addLayers(JsonObject& json, Layers layers)
{
    for (Layer layer = 0; layer < layers.count(); ++layer)
        layers.setUnknownKeys(layer, {});
    addSceneLayers(json, layers);
}

Result<> checkSceneTexts(const Scene& scene, const fs::path& folder)
{
    const auto isUtf8 = [](std::string_view text) { return QByteArrayView(text).isValidUtf8(); };
    const auto refuse = [](const std::string& what) {
        return fail("a scene file holds only UTF-8, and " + what + " has bytes that are not");
    };
    if (const auto& link = scene.recording) {
        if (!isUtf8(linkedPathText(*link, folder)))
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
    addUnknownKeys(json, unknown.top);

    std::vector<std::string> lines;
    lines.reserve(std::max(scene.emitters.size(), scene.objects.size()));
    for (const Emitter& emitter : scene.emitters)
        lines.push_back(emitterJson(emitter, scene.layers, dimensions));
    if (!lines.empty())
        json.add("emitters", jsonLines(lines));
    lines.clear();
    for (const auto& object : scene.objects)
        lines.push_back(objectJson(*object, scene.layers, dimensions));
    return json.add("objects", jsonLines(lines)).document();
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
