#include "core/formats/scene_reader.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_checks.hpp"
#include "core/formats/item_reader.hpp"
#include "core/formats/layer_names.hpp"
#include "core/formats/migration.hpp"
#include "core/formats/recording/recorded_scene.hpp"
#include "core/formats/text/field.hpp"
#include "core/formats/value_reader.hpp"
#include "core/scene/scene_check.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

constexpr auto listLimits = std::to_array<JsonListLimit>({
    {"objects", limits::objects, "objects in one scene", true},
    {"emitters", limits::objects, "emitters in one scene", true},
    {"points", limits::shapePoints, "points in one shape"},
});

Bounds readWorld(const JsonValue& json)
{
    const int dimensions = json.required("min").items().size() >= 3 ? 3 : 2;
    const Bounds world{readNumbers(json.required("min"), dimensions),
                       readNumbers(json.required("max"), dimensions, ", like min")};
    if (const auto checked = checkWorld(world, dimensions); !checked)
        json.reject(checked.error().cause);
    return world;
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
    for (SceneQuery& query : scene.queries) {
        if (query.id.text.empty())
            query.id = ids.next();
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

/// `true` for every layer, or a list of names.
std::uint32_t readVanishMask(const JsonValue& json, const Layers& layers)
{
    if (!json.isList())
        return json.flag() ? everyLayer : 0;
    std::uint32_t mask = 0;
    for (const JsonValue& name : json.items())
        mask |= 1U << name.take(layers.find(layerSpelling(layers, name.text())));
    return mask;
}

/// What the objects of each layer do. It may name layers that only objects do, so it is read after those.
void readLayerBehavior(const JsonValue& json, const ItemContext& context)
{
    Layer layer = 0;
    for (const JsonValue& item : json.items()) {
        // A list with a bad or repeated name is an error already.
        if (layer == context.layers.count())
            break;
        context.layers.setSwept(layer, readSwept(item, context));
        if (context.hasMotionKeys)
            context.layers.setVanishMask(layer, readVanishMask(item["vanishes"], context.layers));
        ++layer;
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

/// The paths stay as they are written.
void readOtherScenes(const JsonValue& json, Scene& scene)
{
    if (json.items().size() >= limits::tunedScenes)
        json.reject(overLimit(limits::tunedScenes, "scenes in one tuning"));
    for (const JsonValue& path : json.items()) {
        if (scene.otherScenes.emplace_back(path.text()).empty())
            path.reject("must not be empty");
    }
}

void readContents(JsonDocument& document, Scene& scene, bool isVersion1Scene, const RecordingLinker& linker)
{
    const JsonValue root = document.root();
    readTargetChoice(root["grid"], scene);
    if (const JsonValue comparison = root["compare"])
        scene.comparison = readComparison(comparison, scene.world);
    readKeys(root, scene, scene.dimensions());
    if (root["version"].number() > 1)
        readOtherScenes(root["other_scenes"], scene);
    if (const JsonValue recording = root["recording"])
        readRecordingLink(recording, static_cast<int>(root["version"].number()), scene, linker);
    const ItemContext context{scene.layers, scene.dimensions(), !isVersion1Scene};
    document.forEachItem("objects", [&](const JsonValue& object) { scene.add(readObject(object, context)); });
    document.forEachItem("emitters", [&](const JsonValue& emitter) {
        scene.emitters.push_back(readEmitter(emitter, context));
    });
    if (context.hasMotionKeys) {
        for (const JsonValue& query : root["queries"].items())
            scene.queries.push_back(readQuery(query, context));
    }
    readLayerBehavior(root["layers"], context);
    nameTheRest(scene);
}

/// Once all the known ones have been read. Objects, emitters and queries have theirs already.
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
    const bool isVersion1Scene = loaded.kind == FileKind::Scene && root["version"].number() == 1;
    scene.world = readWorld(root.required("world"));
    readLayers(root["layers"], scene.layers);
    if (loaded.kind == FileKind::Config)
        readConfig(root, scene);
    else
        readContents(document, scene, isVersion1Scene, linker);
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
        if (isVersion1Scene)
            migrateFromVersion1(scene);
        loaded.warnings = document.unknownKeys("it has no effect, but saving keeps it");
    } else if (loaded.kind == FileKind::Config || readLessonKeys) {
        // Which keys a lesson may have is known only to the reader of lessons.
        loaded.warnings = document.unknownKeys("it is ignored");
    }
    return loaded;
}

} // namespace gridtune
