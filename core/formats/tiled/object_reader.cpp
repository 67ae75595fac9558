#include "core/formats/tiled/object_reader.hpp"

#include "core/base/limits.hpp"

#include <fmt/format.h>

namespace gridtune::tiled {
namespace {

/// An object with none of these marks is a rectangle.
constexpr auto formMarks = std::to_array<std::pair<const char*, Form>>({
    {"ellipse", Form::Ellipse},
    {"capsule", Form::Capsule},
    {"point", Form::Point},
    {"polygon", Form::Polygon},
    {"polyline", Form::Polyline},
    {"text", Form::Text},
});

void readForm(const Node& node, MapObject& object)
{
    for (const auto& [key, form] : formMarks) {
        if (!node.has(key))
            continue;
        object.form = form;
        if (form != Form::Polygon && form != Form::Polyline)
            continue;
        object.points = std::make_shared<const std::vector<Point>>(node.points(key));
        if (object.points->empty())
            node.reject(key, "has no points");
        if (object.points->size() > limits::shapePoints)
            node.reject(key, overLimit(limits::shapePoints, "points in one shape"));
    }
}

} // namespace

MapObject readObject(const Node& node, const TilesetList& tilesets, LinkedFiles& files)
{
    const std::string templateName = node.text("template").value_or("");
    MapObject object =
        templateName.empty() ? MapObject() : node.take("template", files.objectTemplate(templateName));
    object.id = static_cast<int>(node.whole("id", 0).value_or(0));
    object.at = node.point("x", "y");
    const Point size = node.point("width", "height");
    for (const int axis : {0, 1})
        object.size[axis] = size[axis] == 0 ? object.size[axis] : size[axis];
    if (node.number("rotation"))
        object.rotation = node.coordinate("rotation");
    readForm(node, object);

    const auto gid = static_cast<Gid>(node.whole("gid", 0, std::numeric_limits<Gid>::max()).value_or(0));
    if (const Gid id = gid & ~gidFlags; id != 0) {
        object.tile = tilesets.find(gid);
        if (!object.tile)
            node.reject("gid", fmt::format("tile {} is in no tileset", id));
    }
    return object;
}

} // namespace gridtune::tiled
