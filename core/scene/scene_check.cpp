#include "core/scene/scene_check.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_checks.hpp"
#include "core/scene/emission.hpp"

#include <fmt/core.h>

#include <unordered_set>

namespace gridtune {
namespace {

using Objects = std::vector<std::shared_ptr<const Object>>;

/// Keeps the first rule that is broken, so that the rules can be listed one to a line.
class Rules {
public:
    Rules(int dimensions, std::size_t idCount) : m_dimensions(dimensions), m_ids(idCount) {}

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
        return fail(fmt::format("over the limit of {} points in one shape", withCommas(limits::shapePoints)));
    return {};
}

void checkObject(Rules& rules, const Object& object)
{
    rules.id(object.id);
    if (rules.dimensions() == 3 && object.shape.hasPoints())
        rules.require("shape", fail("a 3D scene has only: " + solidNames.list()));
    if (rules.dimensions() == 3 && object.shape.angle != 0)
        rules.require("angle", fail("a box in a 3D scene cannot be turned"));
    rules.point("at", object.at);
    rules.point("velocity", object.velocity);
    rules.require("radius", checkExtent(object.shape.radius));
    rules.point("size", object.shape.size, checkExtent);
    rules.require("angle", checkCoordinate(object.shape.angle));
    rules.require("points", checkPointCount(object.shape));
    for (const Point& point : object.shape.points)
        rules.point("points", point);
    rules.whole("start", object.start, 0);
    rules.whole("life", object.life, 1);
}

void checkStockPattern(Rules& rules, const Emitter& emitter)
{
    rules.unused("xml", emitter, &Emitter::program);
    rules.unused("rank", emitter, &Emitter::rank);
    rules.unused("scale", emitter, &Emitter::scale);
}

void checkBulletMl(Rules& rules, const Emitter& emitter)
{
    if (rules.dimensions() == 3)
        rules.require("pattern", fail("BulletML is 2D only, and this scene is 3D"));
    if (!emitter.program)
        rules.require("xml", fail("is missing"));
    rules.require("rank", checkRank(emitter.rank));
    rules.require("scale", emitter.scale == 0 ? fail("must be above 0") : checkExtent(emitter.scale));
    rules.unused("area", emitter, &Emitter::area);
    rules.unused("speed", emitter, &Emitter::speed);
    rules.unused("spread", emitter, &Emitter::spread);
    rules.unused("spin", emitter, &Emitter::spin);
    rules.unused("count", emitter, &Emitter::count);
    rules.unused("edge", emitter, &Emitter::edge);
}

void checkEmitter(Rules& rules, const Emitter& emitter)
{
    rules.id(emitter.id);
    if (emitter.pattern == Pattern::BulletMl)
        checkBulletMl(rules, emitter);
    else
        checkStockPattern(rules, emitter);
    rules.point("at", emitter.at);
    rules.point("area", emitter.area, checkExtent);
    rules.range("size", emitter.size);
    rules.range("speed", emitter.speed);
    rules.require("direction", checkCoordinate(emitter.direction));
    rules.point("pitch", {0, 0, emitter.pitch});
    rules.require("spread", checkExtent(emitter.spread));
    rules.require("spin", checkCoordinate(emitter.spin));
    rules.point("toward", emitter.toward.value_or(Point{}));
    rules.whole("count", emitter.count, 1, limits::objects);
    rules.whole("interval", emitter.interval, 1);
    rules.whole("start", emitter.start, 0);
    rules.whole("shots", emitter.shots, 1);
    rules.whole("life", emitter.life, 1);
}

Result<> checkEmitterLoad(const Scene& scene)
{
    const int frames = scene.frameCount();
    std::uint64_t slots = 0;
    for (std::size_t i = 0; i < scene.emitters.size(); ++i) {
        if (scene.emitters[i].pattern == Pattern::BulletMl)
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
    Rules rules(scene.dimensions(), objects.size() + scene.emitters.size());
    rules.require("world", checkWorld(scene.world, scene.dimensions()));
    if (!existsIn(scene.volume, scene.dimensions()))
        rules.require("volume", fail(fmt::format("the {} is 2D only, and this scene is 3D",
                                                 volumeNames.of(scene.volume))));
    rules.whole("grid.max_depth", scene.grid.maxDepth, 0, largestDepth);
    rules.whole("grid.cell_limit", scene.grid.cellLimit, 1, largestCellLimit);
    rules.whole("frames", scene.frames, 1);
    if (std::max(scene.objects.size(), scene.emitters.size()) > limits::objects)
        return fail(fmt::format("over the limit of {} objects or emitters in one scene",
                                withCommas(limits::objects)));
    for (std::size_t i = 0; i < objects.size(); ++i) {
        rules.enter("objects", i);
        checkObject(rules, *objects[i]);
    }
    for (std::size_t i = 0; i < scene.emitters.size(); ++i) {
        rules.enter("emitters", i);
        checkEmitter(rules, scene.emitters[i]);
    }
    return rules.verdict() ? checkEmitterLoad(scene) : rules.verdict();
}

/// Whether no other object has the id of an emitter, or of one of those added.
bool areNewIdsUnique(const Scene& scene, const Objects& added)
{
    std::unordered_set<std::string_view> ids;
    for (const auto& object : added)
        ids.insert(object->id.text);
    for (const Emitter& emitter : scene.emitters)
        ids.insert(emitter.id.text);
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
