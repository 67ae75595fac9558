#include "core/scene/scene_check.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_checks.hpp"
#include "core/scene/emission.hpp"
#include "core/scene/link_check.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace gridtune {
namespace {

using Objects = std::vector<std::shared_ptr<const Object>>;

/// Keeps the first rule that is broken, so that the rules can be listed one to a line.
class Checker {
public:
    Checker(int dimensions, std::size_t idCount) : m_dimensions(dimensions), m_ids(idCount) {}

    int dimensions() const { return m_dimensions; }
    const Result<>& verdict() const { return m_verdict; }

    void enter(std::string_view list, std::size_t index)
    {
        m_list = list;
        m_index = index;
    }

    void require(std::string_view key, const Result<>& result)
    {
        if (result || !m_verdict)
            return;
        const std::string owner = m_list.empty() ? "" : fmt::format("{}[{}].", m_list, m_index);
        m_verdict = fail(result.error().cause, owner + std::string(key));
    }

    void point(std::string_view key, Point value, Result<> (*check)(double) = checkCoordinate)
    {
        for (int axis = 0; axis < axisCount; ++axis)
            require(key, check(value[axis]));
        if (m_dimensions == 2 && value.z != 0)
            require(key, fail("a 2D scene has no z"));
    }

    void range(std::string_view key, Range value)
    {
        point(key, {value.min, value.max}, checkExtent);
        if (value.min > value.max)
            require(key, fail(fmt::format("the least, {}, is above the most, {}", value.min, value.max)));
    }

    void whole(std::string_view key, std::optional<int> value, int min, int max = limits::frames)
    {
        if (value)
            require(key, checkBetween(*value, min, max));
    }

    template <class T>
    void unused(std::string_view key, const Emitter& emitter, T Emitter::* member)
    {
        if (emitter.*member != Emitter{}.*member)
            require(key,
                    fail(fmt::format("a {} emitter has no use for it", patternNames.of(emitter.pattern))));
    }

    void id(const Name& name)
    {
        if (name.text.empty())
            require("id", fail("must not be empty"));
        if (!m_ids.insert(name.text).second)
            require("id", fail(fmt::format("{} is used twice", inQuotes(name.text))));
    }

private:
    int m_dimensions;
    Result<> m_verdict;
    std::string_view m_list;
    std::size_t m_index = 0;
    std::unordered_set<std::string_view> m_ids;
};

Result<> checkPointCount(const Shape& shape)
{
    const std::size_t count = shape.points.size();
    const std::size_t least = shape.kind == ShapeKind::Polygon ? 3 : 2;
    if (shape.kind == ShapeKind::Capsule && count != 2)
        return fail(fmt::format("a capsule needs 2 points, not {}", count));
    if (shape.hasPoints() && count < least)
        return fail(
            fmt::format("a {} needs at least {} points, not {}", shapeNames.of(shape.kind), least, count));
    if (count > limits::shapePoints)
        return fail(overLimit(limits::shapePoints, "points in one shape"));
    return {};
}

void checkGuidance(Checker& checker, const Object& object)
{
    if (!std::holds_alternative<std::monostate>(object.guidance) && object.velocity != Point{})
        checker.require("velocity", fail("an object that follows a path, rides or chases cannot have one"));
    if (const auto* chase = std::get_if<Chase>(&object.guidance))
        checker.require("speed", checkExtent(chase->speed));
    const auto* path = std::get_if<Path>(&object.guidance);
    if (!path)
        return;
    checker.require("speed", checkExtent(path->speed));
    if (path->waypoints.empty())
        checker.require("waypoints", fail("a path needs at least 1 waypoint"));
    if (path->waypoints.size() > limits::shapePoints)
        checker.require("waypoints", fail(overLimit(limits::shapePoints, "waypoints in one path")));
    for (const Point& waypoint : path->waypoints)
        checker.point("waypoints", waypoint);
}

void checkObject(Checker& checker, const Object& object)
{
    checker.id(object.id);
    checkGuidance(checker, object);
    if (checker.dimensions() == 3 && object.shape.hasPoints())
        checker.require("shape", fail("a 3D scene has only: " + solidNames.list()));
    if (checker.dimensions() == 3 && object.shape.angle != 0)
        checker.require("angle", fail("a box in a 3D scene cannot be turned"));
    checker.point("at", object.at);
    checker.point("velocity", object.velocity);
    checker.require("radius", checkExtent(object.shape.radius));
    checker.point("size", object.shape.size, checkExtent);
    checker.require("angle", checkCoordinate(object.shape.angle));
    checker.require("points", checkPointCount(object.shape));
    for (const Point& point : object.shape.points)
        checker.point("points", point);
    checker.whole("start", object.start, 0);
    checker.whole("life", object.life, 1);
}

void checkStockPattern(Checker& checker, const Emitter& emitter)
{
    checker.unused("xml", emitter, &Emitter::program);
    checker.unused("rank", emitter, &Emitter::rank);
    checker.unused("scale", emitter, &Emitter::scale);
}

void checkBulletMl(Checker& checker, const Emitter& emitter)
{
    if (checker.dimensions() == 3)
        checker.require("pattern", fail("BulletML is 2D only, and this scene is 3D"));
    if (!emitter.program)
        checker.require("xml", fail("is missing"));
    checker.require("rank", checkRank(emitter.rank));
    checker.require("scale", emitter.scale == 0 ? fail("must be above 0") : checkExtent(emitter.scale));
    checker.unused("area", emitter, &Emitter::area);
    checker.unused("speed", emitter, &Emitter::speed);
    checker.unused("spread", emitter, &Emitter::spread);
    checker.unused("spin", emitter, &Emitter::spin);
    checker.unused("count", emitter, &Emitter::count);
    checker.unused("edge", emitter, &Emitter::edge);
    checker.unused("chase", emitter, &Emitter::chased);
}

void checkEmitter(Checker& checker, const Emitter& emitter)
{
    checker.id(emitter.id);
    if (emitter.pattern == Pattern::BulletMl)
        checkBulletMl(checker, emitter);
    else
        checkStockPattern(checker, emitter);
    checker.point("at", emitter.at);
    checker.point("area", emitter.area, checkExtent);
    checker.range("size", emitter.size);
    checker.range("speed", emitter.speed);
    checker.require("direction", checkCoordinate(emitter.direction));
    checker.point("pitch", {0, 0, emitter.pitch});
    checker.require("spread", checkExtent(emitter.spread));
    checker.require("spin", checkCoordinate(emitter.spin));
    checker.point("toward", emitter.toward.value_or(Point{}));
    checker.whole("count", emitter.count, 1, limits::objects);
    checker.whole("interval", emitter.interval, 1);
    checker.whole("start", emitter.start, 0);
    checker.whole("shots", emitter.shots, 1);
    checker.whole("life", emitter.life, 1);
    if ((emitter.toward && (emitter.aimAt || emitter.chased)) || (emitter.aimAt && emitter.chased))
        checker.require(emitter.chased ? "chase" : "aim_at",
                        fail(R"(an emitter can have only one of "toward", "aim_at" and "chase")"));
}

void checkQuery(Checker& checker, const SceneQuery& query)
{
    checker.id(query.id);
    checker.point("at", query.at);
    if (const auto* overlap = std::get_if<OverlapForm>(&query.form)) {
        if (overlap->shape.hasPoints() || overlap->shape.angle != 0)
            checker.require("shape", fail("a query's shape is a point, a circle or an upright box"));
        checker.require("radius", checkExtent(overlap->shape.radius));
        checker.point("size", overlap->shape.size, checkExtent);
    } else if (const auto* nearest = std::get_if<NearestForm>(&query.form)) {
        checker.whole("k", nearest->count, 1, limits::nearestCount);
        checker.require("range", checkExtent(nearest->range.value_or(0)));
    } else {
        checker.point("to", std::get<RayForm>(query.form).to);
    }
}

Result<> checkEmitterLoad(const Scene& scene)
{
    const int frames = scene.frameCount();
    std::uint64_t slots = 0;
    for (std::size_t i = 0; i < scene.emitters.size(); ++i) {
        if (isSimulated(scene.emitters[i], scene.layers))
            continue;
        slots += Emission(scene.emitters[i], scene.arena(), scene.seed).mostAlive(frames);
        if (slots > limits::emitterSlots)
            return fail(fmt::format("the emitters are over the limit of {} live objects; shorten their life",
                                    withCommas(limits::emitterSlots)),
                        fmt::format("emitters[{}]", i));
    }
    return {};
}

/// Of the scene's objects, it looks at these alone.
Result<> checkSceneWith(const Scene& scene, const Objects& objects)
{
    Checker checker(scene.dimensions(), objects.size() + scene.emitters.size());
    checker.require("world", checkWorld(scene.world, scene.dimensions()));
    if (!existsIn(scene.volume, scene.dimensions()))
        checker.require("volume", fail(fmt::format("the {} is 2D only, and this scene is 3D",
                                                   volumeNames.of(scene.volume))));
    checker.whole("frames", scene.frames, 1);
    if (std::max(scene.objects.size(), scene.emitters.size()) > limits::objects)
        return fail(overLimit(limits::objects, "objects or emitters in one scene"));
    for (std::size_t i = 0; i < objects.size(); ++i) {
        checker.enter("objects", i);
        checkObject(checker, *objects[i]);
    }
    for (std::size_t i = 0; i < scene.emitters.size(); ++i) {
        checker.enter("emitters", i);
        checkEmitter(checker, scene.emitters[i]);
    }
    for (std::size_t i = 0; i < scene.queries.size(); ++i) {
        checker.enter("queries", i);
        checkQuery(checker, scene.queries[i]);
    }
    return checker.verdict().and_then([&] { return checkLinks(scene); }).and_then([&] {
        return checkEmitterLoad(scene);
    });
}

/// Whether no other object has the id of an emitter, of a query, or of one of those added.
bool areNewIdsUnique(const Scene& scene, const Objects& added)
{
    std::unordered_set<std::string_view> ids;
    for (const auto& object : added)
        ids.insert(object->id.text);
    for (const Emitter& emitter : scene.emitters)
        ids.insert(emitter.id.text);
    for (const SceneQuery& query : scene.queries)
        ids.insert(query.id.text);
    const auto hasOne = [&](const auto& object) { return ids.contains(object->id.text); };
    return ids.empty() || std::ranges::count_if(scene.objects, hasOne) == std::ssize(added);
}

} // namespace

Result<> checkRank(double rank)
{
    if (rank >= 0 && rank <= 1)
        return {};
    return fail(fmt::format("{} is not between 0 and 1", rank));
}

Result<> checkWorld(const Bounds& world, int dimensions)
{
    for (int axis = 0; axis < dimensions; ++axis) {
        for (const double value : {world.min[axis], world.max[axis]}) {
            if (auto checked = checkCoordinate(value); !checked)
                return checked;
        }
        if (world.min[axis] >= world.max[axis])
            return fail(fmt::format("the minimum {}, {}, must be below the maximum, {}", axisNames[axis],
                                    world.min[axis], world.max[axis]));
    }
    return {};
}

Result<> checkScene(const Scene& scene)
{
    return checkSceneWith(scene, scene.objects);
}

Result<> checkEditedScene(const Scene& scene, const Objects& added)
{
    // Only the whole check knows which error comes first, and at which index.
    return checkSceneWith(scene, added) && areNewIdsUnique(scene, added) ? Result<>() : checkScene(scene);
}

} // namespace gridtune
