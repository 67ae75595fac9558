#include "core/formats/scene_reader.hpp"

#include "core/formats/field.hpp"
#include "core/formats/json_reader.hpp"
#include "core/formats/scene_keys.hpp"
#include "core/scene/scene_check.hpp"
#include "core/targets/target.hpp"

#include <fmt/core.h>

namespace gridtune {
namespace {

template <class Enum, std::size_t Count>
Enum readName(const JsonValue& json, const Names<Enum, Count>& names)
{
    return json.take(names.parse(json.text()));
}

void read(const JsonValue& json, double& value)
{
    value = json.number();
}
void read(const JsonValue& json, int& value)
{
    value = json.take(toWhole(json.number()));
}
void read(const JsonValue& json, bool& value)
{
    value = json.flag();
}
void read(const JsonValue& json, std::string& value)
{
    value = json.text();
}
void read(const JsonValue& json, Edge& value)
{
    value = readName(json, edgeNames);
}
void read(const JsonValue& json, Anchor& value)
{
    value = readName(json, anchorNames);
}

void read(const JsonValue& json, Point& value)
{
    const std::vector<JsonValue> items = json.items();
    if (items.size() == dimensions)
        value = {items[0].number(), items[1].number()};
    else
        json.reject(fmt::format("must be a list of 2 numbers, not of {}", items.size()));
}

/// One number, or the least and the most.
void read(const JsonValue& json, Range& value)
{
    Point ends;
    if (json.isNumber())
        ends = {json.number(), json.number()};
    else
        read(json, ends);
    value = {ends.x, ends.y};
}

template <class T>
void read(const JsonValue& json, std::optional<T>& value)
{
    read(json, value.emplace());
}

template <class Owner>
void readKeys(const JsonValue& json, Owner& owner)
{
    visitKeys(owner, [&](const char* key, auto member) {
        if (const JsonValue value = json[key])
            read(value, owner.*member);
    });
}

Shape readShape(const JsonValue& json)
{
    Shape shape{readName(json.required("shape"), shapeNames)};
    if (shape.hasRadius())
        read(json.required("radius"), shape.radius);
    if (shape.hasSize())
        read(json.required("size"), shape.size);
    if (shape.hasAngle())
        read(json["angle"], shape.angle);
    if (shape.hasPoints()) {
        for (const JsonValue& point : json.required("points").items())
            read(point, shape.points.emplace_back());
    }
    return shape;
}

/// An absent id stays empty, until `nameTheRest`.
Name readId(const JsonValue& json)
{
    if (json.isText() && json.text().empty())
        json.reject("must not be empty");
    return json.isText() ? Name{json.text(), false} : Name{json.digits(), true};
}

Layer readLayerOf(const JsonValue& json, Layers& layers)
{
    const JsonValue name = json["layer"];
    return name.take(layers.findOrAdd(name ? name.text() : std::string(defaultLayerName)));
}

Object readObject(const JsonValue& json, Layers& layers)
{
    Object object{.id = readId(json["id"]), .shape = readShape(json), .layer = readLayerOf(json, layers)};
    if (const JsonValue at = json["at"])
        read(at, object.at);
    readKeys(json, object);
    return object;
}

Emitter readEmitter(const JsonValue& json, Layers& layers)
{
    Emitter emitter{.id = readId(json["id"]),
                    .pattern = readName(json.required("pattern"), patternNames),
                    .layer = readLayerOf(json, layers)};
    if (const JsonValue shape = json["shape"])
        emitter.shape = readName(shape, emittedShapeNames);
    readKeys(json, emitter);
    return emitter;
}

void nameTheRest(Scene& scene)
{
    FreshIds ids(scene);
    for (auto& object : scene.objects) {
        if (object->id.text.empty()) {
            Object named = *object;
            named.id = ids.next();
            object = std::make_shared<const Object>(std::move(named));
        }
    }
    for (Emitter& emitter : scene.emitters) {
        if (emitter.id.text.empty())
            emitter.id = ids.next();
    }
}

void readLayers(const JsonValue& json, Layers& layers)
{
    for (const JsonValue& item : json.items()) {
        const JsonValue name = item.required("name");
        const Layer next = layers.count();
        const auto layer = layers.findOrAdd(name.text());
        if (layer == next)
            layers.setQuery(next, item["query"].flag());
        else
            name.reject(layer ? inQuotes(name.text()) + " is listed twice" : layer.error().cause);
    }
}

void readCollisions(const JsonValue& json, Layers& layers)
{
    if (json)
        layers.clearCollisions();
    for (const JsonValue& item : json.items()) {
        const std::vector<JsonValue> names = item.items();
        if (names.size() != 2)
            item.reject("must be a list of 2 layer names");
        else if (const auto added = layers.addCollision(names[0].text(), names[1].text()); !added)
            item.reject(added.error().cause);
    }
}

void readGrid(const JsonValue& json, GridChoice& grid)
{
    if (const JsonValue target = json["target"]) {
        grid.target = target.text();
        target.take(findTarget(grid.target));
    }
    readKeys(json, grid);
}

void readConfig(const JsonValue& root, GridChoice& grid)
{
    readGrid(root, grid);
    if (const JsonValue condition = root["splits_when"]; condition && condition.text() != splitCondition)
        condition.reject(fmt::format("gridtune knows only \"{}\"", splitCondition));
}

void readRecordingLink(const JsonValue& json, Scene& scene, const RecordingLinker& linker)
{
    RecordingLink link{json.required("path").text(), {}, nullptr};
    readKeys(json, link.options);
    if (const auto radius = checkExtent(link.options.radius.value_or(0)); !radius)
        json["radius"].reject(radius.error().cause);
    if (const auto linked = linker ? linker(link) : fail("a recording cannot be linked here"); !linked) {
        json.reject(linked.error().message());
        return;
    }
    for (const std::string& name : link.source->layerNames())
        json.take(scene.layers.findOrAdd(name));
    scene.recording = std::move(link);
}

void readContents(const JsonValue& root, Scene& scene, const RecordingLinker& linker)
{
    readGrid(root["grid"], scene.grid);
    readKeys(root, scene);
    if (const JsonValue recording = root["recording"])
        readRecordingLink(recording, scene, linker);
    for (const JsonValue& object : root["objects"].items())
        scene.add(readObject(object, scene.layers));
    for (const JsonValue& emitter : root["emitters"].items())
        scene.emitters.push_back(readEmitter(emitter, scene.layers));
    nameTheRest(scene);
}

FileKind readHeading(const JsonValue& root)
{
    const JsonValue format = root.required("format");
    const bool isConfig = format.text() == configFormat;
    if (!isConfig && format.text() != sceneFormat)
        format.reject(
            fmt::format(R"({} is not "{}" or "{}")", inQuotes(format.text()), sceneFormat, configFormat));

    const JsonValue version = root.required("version");
    const int newest = isConfig ? configVersion : sceneVersion;
    const int number = version.take(toWhole(version.number()));
    if (number > newest)
        version.reject(
            fmt::format("version {} needs a newer gridtune; this one reads up to {}", number, newest));
    else if (number < 1)
        version.reject(fmt::format("there is no version {}", number));
    return isConfig ? FileKind::Config : FileKind::Scene;
}

} // namespace

Result<LoadedScene> readScene(std::string_view text, const RecordingLinker& linker)
{
    JsonDocument document(text);
    const JsonValue root = document.root();
    LoadedScene loaded{{}, readHeading(root)};
    if (document.error())
        return fail(*document.error());

    Scene& scene = loaded.scene;
    read(root.required("world").required("min"), scene.world.min);
    read(root.required("world").required("max"), scene.world.max);
    readLayers(root["layers"], scene.layers);
    if (loaded.kind == FileKind::Config)
        readConfig(root, scene.grid);
    else
        readContents(root, scene, linker);
    if (scene.layers.count() == 0)
        scene.layers.findOrAdd(defaultLayerName);
    readCollisions(root["collisions"], scene.layers);

    if (const auto checked = checkScene(scene); !checked) {
        // A config has the keys of a scene's "grid" at its top.
        const std::string& place = checked.error().place;
        document.reject(checked.error().cause,
                        loaded.kind == FileKind::Config ? place.substr(place.find('.') + 1) : place);
    }
    if (document.error())
        return fail(*document.error());
    loaded.warnings = document.unknownKeys();
    return loaded;
}

} // namespace gridtune
