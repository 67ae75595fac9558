#include "core/formats/item_reader.hpp"

#include "core/formats/bulletml/pattern_reader.hpp"
#include "core/formats/value_reader.hpp"

namespace gridtune {
namespace {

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

std::shared_ptr<const bulletml::Program> readProgram(const JsonValue& json)
{
    // The error's own line is one of the pattern, so it must not pass for one of the file.
    return json.take(
        readPattern(json.text()).map_error([](const Error& error) { return Error{error.message()}; }));
}

std::optional<Name> readLink(const JsonValue& json)
{
    return json ? std::optional(readId(json)) : std::nullopt;
}

Guidance readGuidance(const JsonValue& json, int dimensions)
{
    const JsonValue waypoints = json["waypoints"];
    const auto carrier = readLink(json["attach_to"]);
    const auto target = readLink(json["chase"]);
    if ((waypoints && (carrier || target)) || (carrier && target))
        json.reject(R"(an object can have only one of "waypoints", "attach_to" and "chase")");
    if (waypoints) {
        Path path;
        for (const JsonValue& point : waypoints.items())
            read(point, path.waypoints.emplace_back(), dimensions);
        readKeys(json, path, dimensions);
        return path;
    }
    if (target) {
        Chase chase{*target};
        readKeys(json, chase, dimensions);
        return chase;
    }
    return carrier ? Guidance(Attachment{*carrier}) : Guidance();
}

SceneQuery::Form readQueryForm(const JsonValue& json, int dimensions)
{
    const QueryType type = readName(json.required("type"), queryTypeNames);
    if (type == QueryType::Overlap)
        return OverlapForm{readShape(json, dimensions)};
    if (type == QueryType::Nearest) {
        NearestForm nearest;
        readKeys(json, nearest, dimensions);
        return nearest;
    }
    RayForm ray{.stopsAtFirst = type == QueryType::First, .aimAt = readLink(json["aim_at"])};
    read(json.required("to"), ray.to, dimensions);
    return ray;
}

} // namespace

bool readSwept(const JsonValue& owner, const ItemContext& context)
{
    return (context.hasMotionKeys || owner.hasFlag("swept")) && owner["swept"].flag();
}

Object readObject(const JsonValue& json, const ItemContext& context)
{
    Object object{.id = readId(json["id"]),
                  .shape = readShape(json, context.dimensions),
                  .layer = readLayerOf(json, context.layers)};
    if (const JsonValue at = json["at"])
        read(at, object.at, context.dimensions);
    readKeys(json, object, context.dimensions);
    if (context.hasMotionKeys)
        object.guidance = readGuidance(json, context.dimensions);
    object.unknownKeys = UnknownKeys(json.unknownMembers());
    return object;
}

Emitter readEmitter(const JsonValue& json, const ItemContext& context)
{
    Emitter emitter{.id = readId(json["id"]),
                    .pattern = readName(json.required("pattern"), patternNames),
                    .layer = readLayerOf(json, context.layers)};
    if (const JsonValue shape = json["shape"])
        emitter.shape = readKind(shape, emittedShapeNames, context.dimensions);
    readKeys(json, emitter, context.dimensions);
    if (emitter.pattern == Pattern::BulletMl)
        emitter.program = readProgram(json.required("xml"));
    emitter.swept = readSwept(json, context);
    if (context.hasMotionKeys) {
        emitter.carrier = readLink(json["attach_to"]);
        emitter.aimAt = readLink(json["aim_at"]);
        emitter.chased = readLink(json["chase"]);
    }
    emitter.unknownKeys = UnknownKeys(json.unknownMembers());
    return emitter;
}

SceneQuery readQuery(const JsonValue& json, const ItemContext& context)
{
    SceneQuery query{.id = readId(json["id"]),
                     .form = readQueryForm(json, context.dimensions),
                     .layer = readLayerOf(json, context.layers)};
    if (const JsonValue at = json["at"])
        read(at, query.at, context.dimensions);
    const auto carrier = readLink(json["attach_to"]);
    const JsonValue layer = json["each_of"];
    if (carrier && layer)
        json.reject(R"(a query can have only one of "attach_to" and "each_of")");
    else if (carrier)
        query.carrier = Attachment{*carrier};
    else if (layer)
        query.carrier = EachOfLayer{layer.take(context.layers.find(layer.text()))};
    query.unknownKeys = UnknownKeys(json.unknownMembers());
    return query;
}

} // namespace gridtune
