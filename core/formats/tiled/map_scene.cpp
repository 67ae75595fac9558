#include "core/formats/tiled/map_scene.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_checks.hpp"
#include "core/formats/tiled/placement.hpp"
#include "core/formats/tiled/solid_layers.hpp"
#include "core/scene/scene_check.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace gridtune::tiled {
namespace {

/// Calls `visit(use, cell)` for each cell of a tile layer that is not empty.
template <class Visit>
void forEachCell(const Map& map, const MapLayer& layer, const Visit& visit)
{
    for (const Chunk& chunk : layer.chunks) {
        for (std::size_t i = 0; i < chunk.gids.size(); ++i) {
            if ((chunk.gids[i] & ~gidFlags) != 0)
                visit(*map.tilesets.find(chunk.gids[i]), chunk.cellOf(i));
        }
    }
}

/// What the layers hold, counted without making a shape.
struct Census {
    std::size_t shapes = 0;
    std::vector<std::size_t> plainTiles{}; ///< For each layer.
    Warnings warnings{};

    explicit Census(const Map& map)
    {
        for (const MapLayer& layer : map.layers) {
            plainTiles.push_back(0);
            forEachCell(map, layer, [&](const TileUse& use, Point /*cell*/) { count(use, layer); });
            for (const MapObject& object : layer.objects) {
                if (object.tile)
                    count(*object.tile, layer);
                else if (object.form != Form::Text)
                    ++shapes;
            }
        }
    }

    void count(const TileUse& use, const MapLayer& layer)
    {
        const Tileset& tileset = *use.tileset;
        const Tile& tile = tileset.tile(use.id);
        shapes += tile.shapes.size();
        plainTiles.back() += tile.shapes.empty() ? 1 : 0;
        // Tiled opens such a map too, since a tileset's image may have grown after the tileset was saved.
        if (&tile == &tileset.plainTile && tileset.count > 0 && use.id >= tileset.count && warnings.empty())
            warnings.push_back(
                fmt::format("the layer {} uses tile {} of the tileset {}, which has only {} tiles; "
                            "it counts as a tile with no collision shape",
                            inQuotes(layer.name), use.id, inQuotes(tileset.name), tileset.count));
    }
};

MapReport reportOf(const Map& map, const Census& census)
{
    MapReport report{.shapes = census.shapes};
    std::unordered_map<std::string_view, std::size_t> rows;
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        if (census.plainTiles[i] == 0)
            continue;
        const auto [row, isNew] = rows.try_emplace(map.layers[i].name, rows.size());
        if (isNew)
            report.plainTiles.push_back({map.layers[i].name});
        report.plainTiles[row->second].count += census.plainTiles[i];
    }
    return report;
}

/// Says which layers `--solid` would add to.
Error aboutPlainTiles(const MapReport& report, std::string_view start)
{
    std::vector<std::string_view> names;
    names.reserve(report.plainTiles.size());
    for (const MapReport::PlainTiles& entry : report.plainTiles)
        names.emplace_back(entry.layer);
    return {.cause =
                fmt::format("{}tiles with no collision shape are left out of {}", start, listOfNames(names)),
            .remedy = "--solid NAME makes those of a layer full boxes"};
}

Result<> checkShapeCount(const Map& map, const Census& census, const std::vector<bool>& isSolid,
                         const MapReport& report)
{
    std::size_t count = census.shapes;
    for (std::size_t i = 0; i < isSolid.size(); ++i)
        count += isSolid[i] ? census.plainTiles[i] : 0;
    if (count > limits::objects)
        return fail(fmt::format("the map has {} shapes, {}", withCommas(count),
                                overLimit(limits::objects, "objects in one scene")));
    if (count > 0)
        return {};
    if (!report.plainTiles.empty())
        return fail(aboutPlainTiles(
            report, fmt::format("the map has no shapes in its layers {}: ", listOfLayers(map))));
    return fail(
        fmt::format("the map has no shapes, and no tiles for --solid to make boxes of; its layers are {}",
                    listOfLayers(map)));
}

/// Adds shapes to a scene, up to the first error.
class LevelBuilder {
public:
    LevelBuilder(const Map& map, Scene& scene, const std::stop_token& stop)
        : m_map(map), m_scene(scene), m_stop(stop)
    {
        for (const MapLayer& layer : map.layers) {
            for (const MapObject& object : layer.objects)
                m_lastId = std::max<std::int64_t>(m_lastId, object.id);
        }
    }

    Result<> addLayer(const MapLayer& layer, bool isSolid)
    {
        const Transform toWorld{layer.offset};
        const Transform ofCells{layer.offset, {m_map.cellSize.x, 0}, {0, m_map.cellSize.y}};
        for (const Chunk& chunk : layer.chunks) {
            const Point size{static_cast<double>(chunk.columns), static_cast<double>(chunk.rows)};
            include({ofCells.of(chunk.corner), ofCells.of(chunk.corner + size)});
        }
        forEachCell(m_map, layer, [&](const TileUse& use, Point cell) {
            if (m_status && (isSolid || !use.tileset->tile(use.id).shapes.empty()))
                addTile(use, toWorld * transformOfCell(use, cell, m_map.cellSize), isSolid, 0);
        });
        for (const MapObject& object : layer.objects) {
            if (object.tile)
                addTile(*object.tile, toWorld * transformOfTileObject(object), isSolid, object.id);
            else if (object.form != Form::Text)
                add(object, toWorld, object.id);
        }
        return m_status.map_error(
            [&](const Error& error) { return Error{error.cause, "layer " + inQuotes(layer.name)}; });
    }

    /// Of the chunks and the shapes, widened where they have no extent.
    Bounds bounds() const
    {
        Bounds bounds = m_bounds.value_or(Bounds{});
        bounds.min.z = bounds.max.z = 0; // A circle's bounds are those of a ball.
        for (const int axis : {0, 1}) {
            const double margin = bounds.min[axis] < bounds.max[axis] ? 0 : m_map.cellSize[axis] / 2;
            bounds.min[axis] -= margin;
            bounds.max[axis] += margin;
        }
        return bounds;
    }

private:
    void addTile(const TileUse& use, const Transform& transform, bool isSolid, int id)
    {
        const Tile& tile = use.tileset->tile(use.id);
        if (isSolid && tile.shapes.empty())
            add({.size = tile.size}, transform, id);
        for (const MapObject& shape : tile.shapes)
            add(shape, transform, id);
    }

    /// An object's first shape keeps Tiled's id. Other shapes get numbers above all of those.
    void add(const MapObject& shape, const Transform& transform, int id)
    {
        if (!m_status)
            return;
        Object object = placed(shape, transform);
        object.id = {std::to_string(id != 0 && m_usedIds.insert(id).second ? id : ++m_lastId), true};
        m_points += object.shape.points.size();
        m_status = check(object);
        include(boundsOf(geometryOf(object.shape, object.at)));
        m_scene.add(std::move(object));
    }

    Result<> check(const Object& object) const
    {
        if (m_stop.stop_requested())
            return cancelled();
        if (m_points > limits::mapPoints)
            return fail(overLimit(limits::mapPoints, "points in the shapes of a map"));
        const auto isInRange = [](Point point) {
            return checkCoordinate(point.x) && checkCoordinate(point.y);
        };
        if (isInRange(object.at) && isInRange(object.shape.size) && isInRange({object.shape.radius, 0}) &&
            std::ranges::all_of(object.shape.points, isInRange))
            return {};
        return fail(fmt::format("object {} reaches beyond the limit of 1e12", object.id.text));
    }

    void include(const Bounds& bounds) { m_bounds = united(m_bounds.value_or(bounds), bounds); }

    const Map& m_map;
    Scene& m_scene;
    const std::stop_token& m_stop;
    Result<> m_status;
    std::optional<Bounds> m_bounds;
    std::unordered_set<int> m_usedIds;
    std::int64_t m_lastId = 0;
    std::size_t m_points = 0;
};

Result<Scene> buildScene(const Map& map, const std::vector<bool>& isSolid, const std::stop_token& stop)
{
    Scene scene;
    scene.layers.setPassive(*scene.layers.findOrAdd(mapLayerName), true);
    LevelBuilder builder(map, scene, stop);
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        if (const auto added = builder.addLayer(map.layers[i], isSolid[i]); !added)
            return fail(added.error());
    }
    scene.world = map.size ? Bounds{{}, {map.size->x * map.cellSize.x, map.size->y * map.cellSize.y}}
                           : builder.bounds();
    if (const auto checked = checkWorld(scene.world, 2); !checked)
        return fail(checked.error().cause, "the map's bounds");
    return scene;
}

} // namespace

Result<LoadedScene> sceneOfMap(const Map& map, const std::vector<std::string>& solidLayers, MapReport& report,
                               const std::stop_token& stop)
{
    const Census census(map);
    report = reportOf(map, census);
    const auto isSolid = findSolidLayers(map, solidLayers);
    const auto allowed = isSolid.and_then(
        [&](const std::vector<bool>& flags) { return checkShapeCount(map, census, flags, report); });
    if (!allowed) {
        report.needsChoice = !report.plainTiles.empty() && census.shapes <= limits::objects;
        return fail(allowed.error());
    }
    if (solidLayers.empty() && !report.plainTiles.empty())
        report.note = aboutPlainTiles(report, {});
    return buildScene(map, *isSolid, stop).map([&](Scene scene) {
        return LoadedScene{std::move(scene), FileKind::Map, census.warnings};
    });
}

} // namespace gridtune::tiled
