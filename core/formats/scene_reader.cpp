#include "core/formats/scene_reader.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_checks.hpp"
#include "core/formats/bulletml/pattern_reader.hpp"
#include "core/formats/json/json_reader.hpp"
#include "core/formats/layer_names.hpp"
#include "core/formats/recording/recorded_scene.hpp"
#include "core/formats/scene_keys.hpp"
#include "core/formats/text/field.hpp"
#include "core/scene/scene_check.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

constexpr auto listLimits = std::to_array<JsonListLimit>({
    {"objects", limits::objects, "objects in one scene", true},
    {"emitters", limits::objects, "emitters in one scene", true},
    {"points", limits::shapePoints, "points in one shape"},
});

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
template <NamedEnum Enum>
void read(const JsonValue& json, Enum& value)
{
    value = readName(json, namesOf(value));
}

Point readNumbers(const JsonValue& json, int count, std::string_view reason = {})
{
    const std::vector<JsonValue> items = json.items();
    Point numbers;
    if (std::ssize(items) != count)
        json.reject(fmt::format("must be a list of {} numbers{}, not of {}", count, reason, items.size()));
    for (int axis = 0; axis < count && std::ssize(items) == count; ++axis)
        numbers[axis] = items[axis].number();
    return numbers;
}

/// One number, or the least and the most.
void read(const JsonValue& json, Range& value)
{
    const Point ends = json.isNumber() ? diagonal(json.number(), 2) : readNumbers(json, 2);
    value = {ends.x, ends.y};
}

/// Only a point needs to know the scene's dimension.
template <class T>
void read(const JsonValue& json, T& value, int /*dimensions*/)
{
    read(json, value);
}

void read(const JsonValue& json, Point& value, int dimensions)
{
    value = readNumbers(json, dimensions, dimensions == 3 ? " in a 3D world" : " in a 2D world");
}

template <class T>
void read(const JsonValue& json, std::optional<T>& value, int dimensions)
{
    read(json, value.emplace(), dimensions);
}

template <class Owner>
void readKeys(const JsonValue& json, Owner& owner, int dimensions)
{
    visitKeys(owner, [&](const char* key, auto member) {
        if (const JsonValue value = json[key])
            read(value, owner.*member, dimensions);
    });
}

Bounds readWorld(const JsonValue& json)
{
    const int dimensions = json.required("min").items().size() >= 3 ? 3 : 2;
    const Bounds world{readNumbers(json.required("min"), dimensions),
                       readNumbers(json.required("max"), dimensions, ", like min")};
    if (const auto checked = checkWorld(world, dimensions); !checked)
        json.reject(checked.error().cause);
    return world;
}

/// `flatNames` are the kinds that a 2D scene may have here.
template <std::size_t Count>
ShapeKind readKind(const JsonValue& json, const Names<ShapeKind, Count>& flatNames, int dimensions)
{
    const auto kind = dimensions == 3 ? solidNames.parse(json.text()) : flatNames.parse(json.text());
    if (!kind)
        json.reject(fmt::format("{} (the world is {}D)", kind.error().cause, dimensions));
    return kind.value_or(ShapeKind::Point);
}

Shape readShape(const JsonValue& json, int dimensions)
{
    Shape shape{readKind(json.required("shape"), shapeNames, dimensions)};
    if (shape.hasRadius())
        read(json.required("radius"), shape.radius);
    if (shape.hasSize())
        read(json.required("size"), shape.size, dimensions);
    if (shape.hasAngle())
        read(json["angle"], shape.angle);
    if (shape.hasPoints()) {
        for (const JsonValue& point : json.required("points").items())
            read(point, shape.points.emplace_back(), dimensions);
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

Object readObject(const JsonValue& json, Layers& layers, int dimensions)
{
    Object object{
        .id = readId(json["id"]), .shape = readShape(json, dimensions), .layer = readLayerOf(json, layers)};
    if (const JsonValue at = json["at"])
        read(at, object.at, dimensions);
    readKeys(json, object, dimensions);
    object.unknownKeys = UnknownKeys(json.unknownMembers());
    return object;
}

std::shared_ptr<const bulletml::Program> readProgram(const JsonValue& json)
{
    // The error's own line is one of the pattern, so it must not pass for one of the file.
    return json.take(
        readPattern(json.text()).map_error([](const Error& error) { return Error{error.message()}; }));
}

Emitter readEmitter(const JsonValue& json, Layers& layers, int dimensions)
{
    Emitter emitter{.id = readId(json["id"]),
                    .pattern = readName(json.required("pattern"), patternNames),
                    .layer = readLayerOf(json, layers)};
    if (const JsonValue shape = json["shape"])
        emitter.shape = readKind(shape, emittedShapeNames, dimensions);
    readKeys(json, emitter, dimensions);
    if (emitter.pattern == Pattern::BulletMl)
        emitter.program = readProgram(json.required("xml"));
    emitter.unknownKeys = UnknownKeys(json.unknownMembers());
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

void readLayerRole(const JsonValue& json, Layers& layers, Layer layer)
{
    layers.setQuery(layer, json["query"].flag());
    const JsonValue passive = json["passive"];
    if (passive.flag() && layers.isQuery(layer))
        passive.reject(R"(a passive layer never queries, so it cannot have "query": true)");
    layers.setPassive(layer, passive.flag());
}

void readLayers(const JsonValue& json, Layers& layers)
{
    for (const JsonValue& item : json.items()) {
        const JsonValue name = item.required("name");
        const Layer next = layers.count();
        const auto layer = layers.findOrAdd(name.text());
        if (layer == next)
            readLayerRole(item, layers, next);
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
        else if (const auto added = addCollisionByName(layers, names[0].text(), names[1].text()); !added)
            item.reject(added.error().cause);
    }
}

Comparison readComparison(const JsonValue& json, const Bounds& world)
{
    Scene pinned{.world = world};
    readTargetChoice(json, pinned);
    Comparison comparison{pinned.grid};
    readKeys(json, comparison, pinned.dimensions());
    return comparison;
}

void readConfig(const JsonValue& root, Scene& scene)
{
    readConfigChoice(root, scene);
    if (const JsonValue numbers = root["numbers"])
        read(numbers, scene.numbers);
    if (const JsonValue condition = root["splits_when"]; condition && condition.text() != splitCondition)
        condition.reject(fmt::format("gridtune knows only \"{}\"", splitCondition));
}

void readRecordingLink(const JsonValue& json, int version, Scene& scene, const RecordingLinker& linker)
{
    RecordingLink link{.options = {.is3d = scene.dimensions() == 3}};
    if (const JsonValue rows = json["rows"])
        link.rows = std::make_shared<const std::string>(rows.text());
    else
        link.path = json.required("path").text();
    readKeys(json, link.options, scene.dimensions());
    if (const auto radius = checkExtent(link.options.radius.value_or(0)); !radius)
        json["radius"].reject(radius.error().cause);
    const auto read = linker ? linker(link, version) : fail("a recording cannot be linked here");
    if (const auto linked = read.and_then([&] { return linkRecording(scene, std::move(link)); }); !linked)
        json.reject(linked.error().message());
}

void readContents(JsonDocument& document, Scene& scene, const RecordingLinker& linker)
{
    const JsonValue root = document.root();
    readTargetChoice(root["grid"], scene);
    if (const JsonValue comparison = root["compare"])
        scene.comparison = readComparison(comparison, scene.world);
    readKeys(root, scene, scene.dimensions());
    if (const JsonValue recording = root["recording"])
        readRecordingLink(recording, static_cast<int>(root["version"].number()), scene, linker);
    document.forEachItem("objects", [&](const JsonValue& object) {
        scene.add(readObject(object, scene.layers, scene.dimensions()));
    });
    document.forEachItem("emitters", [&](const JsonValue& emitter) {
        scene.emitters.push_back(readEmitter(emitter, scene.layers, scene.dimensions()));
    });
    nameTheRest(scene);
}

/// Once all the known ones have been read. Objects and emitters have theirs already.
void keepUnknownKeys(const JsonValue& root, Scene& scene)
{
    const auto keysOf = [](const JsonValue& json) { return UnknownKeys(json.unknownMembers()); };
    scene.unknownKeys = {.top = keysOf(root),
                         .world = keysOf(root["world"]),
                         .grid = keysOf(root["grid"]),
                         .comparison = keysOf(root["compare"]),
                         .recording = keysOf(root["recording"])};
    Layer layer = 0;
    for (const JsonValue& item : root["layers"].items())
        scene.layers.setUnknownKeys(layer++, keysOf(item));
}

FileKind readHeading(const JsonValue& root)
{
    const JsonValue format = root.required("format");
    const bool isConfig = format.text() == configFormat;
    const bool isLesson = format.text() == lessonFormat;
    if (!isConfig && !isLesson && format.text() != sceneFormat)
        format.reject(fmt::format(R"({} is not "{}", "{}" or "{}")", inQuotes(format.text()), sceneFormat,
                                  configFormat, lessonFormat));

    const JsonValue version = root.required("version");
    int newest = isLesson ? lessonVersion : sceneVersion;
    if (isConfig)
        newest = configVersion;
    const int number = version.take(toWhole(version.number()));
    if (number > newest)
        version.reject(
            fmt::format("version {} needs a newer gridtune; this one reads up to {}", number, newest));
    else if (number < 1)
        version.reject(fmt::format("there is no version {}", number));
    if (isLesson)
        return FileKind::Lesson;
    return isConfig ? FileKind::Config : FileKind::Scene;
}

} // namespace

Result<LoadedScene> readScene(std::string_view text, const RecordingLinker& linker,
                              const LessonKeysReader& readLessonKeys)
{
    JsonDocument document(text, listLimits);
    const JsonValue root = document.root();
    LoadedScene loaded{{}, readHeading(root)};
    if (document.error())
        return fail(*document.error());

    Scene& scene = loaded.scene;
    scene.world = readWorld(root.required("world"));
    readLayers(root["layers"], scene.layers);
    if (loaded.kind == FileKind::Config)
        readConfig(root, scene);
    else
        readContents(document, scene, linker);
    if (scene.layers.count() == 0)
        scene.layers.findOrAdd(defaultLayerName).value();
    readCollisions(root["collisions"], scene.layers);

    if (const auto checked = checkScene(scene); !checked)
        document.reject(checked.error().cause, checked.error().place);
    if (loaded.kind == FileKind::Lesson && readLessonKeys && !document.error())
        readLessonKeys(root, scene);
    if (document.error())
        return fail(*document.error());
    if (loaded.kind == FileKind::Scene) {
        keepUnknownKeys(root, scene);
        loaded.warnings = document.unknownKeys("it has no effect, but saving keeps it");
    } else if (loaded.kind == FileKind::Config || readLessonKeys) {
        // Which keys a lesson may have is known only to the reader of lessons.
        loaded.warnings = document.unknownKeys("it is ignored");
    }
    return loaded;
}

} // namespace gridtune
