#include "core/formats/item_writer.hpp"

#include "core/formats/value_writer.hpp"
#include "core/scene/bulletml/program.hpp"
#include "core/scene/links.hpp"

namespace gridtune {
namespace {

/// Whether the reader takes the key for one of the owner's, even where its default is left unwritten.
template <class Owner>
bool isOptionalKeyOf(const Owner& owner, std::string_view key)
{
    bool found = false;
    visitKeys(owner, [&](const char* known, auto /*member*/) { found = found || key == known; });
    return found;
}

void addLayerOf(JsonObject& json, const std::string& layer)
{
    if (layer != defaultLayerName)
        json.add("layer", jsonString(layer));
}

template <class Item>
void addLinks(JsonObject& json, const Item& item)
{
    forEachLink(item, [&](const char* key, const Name& name) { json.add(key, toJson(name)); });
}

std::string pointsJson(const std::vector<Point>& points, int dimensions)
{
    std::vector<std::string> items(points.size());
    std::ranges::transform(points, items.begin(), [&](Point point) { return toJson(point, dimensions); });
    return jsonList(items);
}

void addShapeAt(JsonObject& json, const Shape& shape, Point at, int dimensions)
{
    json.add("shape", jsonString(nameOf(shape.kind, dimensions))).add("at", toJson(at, dimensions));
    if (shape.hasPoints())
        json.add("points", pointsJson(shape.points, dimensions));
    if (shape.hasRadius())
        json.add("radius", toJson(shape.radius));
    if (shape.hasSize())
        json.add("size", toJson(shape.size, dimensions));
    if (shape.angle != 0)
        json.add("angle", toJson(shape.angle));
}

} // namespace

std::string itemJson(const Object& object, const Layers& layers, int dimensions)
{
    JsonObject json;
    addShapeAt(json.add("id", toJson(object.id)), object.shape, object.at, dimensions);
    addKeys(json, object, dimensions);
    addLinks(json, object);
    const auto* path = std::get_if<Path>(&object.guidance);
    const auto* chase = std::get_if<Chase>(&object.guidance);
    if (path)
        addKeys(json.add("waypoints", pointsJson(path->waypoints, dimensions)), *path, dimensions);
    if (chase)
        addKeys(json, *chase, dimensions);
    addLayerOf(json, layers.name(object.layer));
    addUnknownKeys(json, object.unknownKeys, [&](std::string_view key) {
        return (key == "angle" && object.shape.hasAngle()) || (path && isOptionalKeyOf(*path, key)) ||
               (chase && isOptionalKeyOf(*chase, key));
    });
    return json.inlined();
}

std::string itemJson(const Emitter& emitter, const Layers& layers, int dimensions)
{
    JsonObject json;
    json.add("id", toJson(emitter.id)).add("pattern", jsonString(patternNames.of(emitter.pattern)));
    json.add("shape", jsonString(nameOf(emitter.shape, dimensions)));
    addKeys(json, emitter, dimensions);
    if (emitter.swept)
        json.add("swept", toJson(true));
    addLinks(json, emitter);
    addLayerOf(json, layers.name(emitter.layer));
    if (emitter.program)
        json.add("xml", jsonString(emitter.program->source));
    addUnknownKeys(json, emitter.unknownKeys,
                   [&](std::string_view key) { return isOptionalKeyOf(emitter, key); });
    return json.inlined();
}

std::string itemJson(const SceneQuery& query, const Layers& layers, int dimensions)
{
    JsonObject json;
    json.add("id", toJson(query.id)).add("type", jsonString(queryTypeNames.of(query.type())));
    const auto* overlap = std::get_if<OverlapForm>(&query.form);
    const auto* ray = std::get_if<RayForm>(&query.form);
    const auto* nearest = std::get_if<NearestForm>(&query.form);
    if (overlap)
        addShapeAt(json, overlap->shape, query.at, dimensions);
    else
        json.add("at", toJson(query.at, dimensions));
    if (ray)
        json.add("to", toJson(ray->to, dimensions));
    if (nearest)
        addKeys(json, *nearest, dimensions);
    addLinks(json, query);
    if (const auto* each = std::get_if<EachOfLayer>(&query.carrier))
        json.add("each_of", jsonString(layers.name(each->layer)));
    addLayerOf(json, layers.name(query.layer));
    addUnknownKeys(json, query.unknownKeys, [&](std::string_view key) {
        return (key == "angle" && overlap && overlap->shape.hasAngle()) || (key == "aim_at" && ray) ||
               (nearest && isOptionalKeyOf(*nearest, key));
    });
    return json.inlined();
}

} // namespace gridtune
