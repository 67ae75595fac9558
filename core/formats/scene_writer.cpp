#include "core/formats/scene_writer.hpp"

#include "core/formats/output_file.hpp"
#include "core/formats/scene_keys.hpp"
#include "core/formats/text/field.hpp"
#include "core/scene/bulletml/program.hpp"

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
    return json.inlined();
}

std::string recordingJson(const RecordingLink& link, const fs::path& folder, int dimensions)
{
    const fs::path relative = link.path.lexically_relative(folder);
    JsonObject json;
    if (link.rows)
        json.add("rows", jsonString(*link.rows));
    else
        json.add("path", jsonString((relative.empty() ? link.path : relative).generic_string()));
    addKeys(json, withFallback(link.options, link.source->inferredOptions()), dimensions);
    return json.inlined();
}

} // namespace

std::string worldJson(const Bounds& world)
{
    const int dimensions = dimensionsOf(world);
    return JsonObject()
        .add("min", toJson(world.min, dimensions))
        .add("max", toJson(world.max, dimensions))
        .inlined();
}

void addLayers(JsonObject& json, const Layers& layers)
{
    std::vector<std::string> items;
    for (Layer layer = 0; layer < layers.count(); ++layer) {
        JsonObject item;
        item.add("name", jsonString(layers.name(layer)));
        if (layers.isQuery(layer))
            item.add("query", "true");
        items.push_back(item.inlined());
    }
    if (layers.count() != 1 || layers.name(0) != defaultLayerName || layers.isQuery(0))
        json.add("layers", jsonList(items));
    if (layers.allCollide())
        return;
    items.clear();
    for (const auto& [a, b] : layers.collisions())
        items.push_back(jsonList({jsonString(layers.name(a)), jsonString(layers.name(b))}));
    json.add("collisions", jsonList(items));
}

std::string sceneText(const Scene& scene, const fs::path& folder)
{
    const int dimensions = scene.dimensions();
    JsonObject grid;
    grid.add("target", jsonString(scene.grid.target));
    addKeys(grid, scene.grid, dimensions);

    JsonObject json;
    json.add("format", jsonString(sceneFormat)).add("version", toJson(sceneVersion));
    json.add("world", worldJson(scene.world)).add("grid", grid.inlined());
    addKeys(json, scene, dimensions);
    addLayers(json, scene.layers);
    if (scene.recording)
        json.add("recording", recordingJson(*scene.recording, folder, dimensions));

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
    return checkNotAnInput(path, {scene.recordingPath()}).map([&] {
        return sceneText(scene, resolved(path).parent_path());
    });
}

Result<> saveScene(const Scene& scene, const fs::path& path)
{
    return sceneFileText(scene, path).and_then([&](const std::string& text) {
        return writeText(path, text);
    });
}

} // namespace gridtune
