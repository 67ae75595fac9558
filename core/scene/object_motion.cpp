#include "core/scene/object_motion.hpp"

namespace gridtune {
namespace {

Object advancedBy(const Scene& scene, Object object, int frames)
{
    const Motion motion =
        advanced({object.at, object.velocity}, frames, boundsOf(geometryOf(object.shape)), scene.arena());
    object.at = motion.at;
    object.velocity = motion.velocity;
    return object;
}

} // namespace

std::optional<Geometry> placedIn(const Object& object, const Geometry& shape, const Arena& arena, int frame)
{
    const int age = frame - object.start;
    if (age < 0 || (object.life && age >= *object.life))
        return std::nullopt;
    const Bounds extent = boundsOf(shape);
    const Motion now = advanced({object.at, object.velocity}, age, extent, arena);
    if (age > 0 && hasLeft(now, extent, arena))
        return std::nullopt;
    if (!object.swept || age == 0)
        return translated(shape, now.at);
    // One that has wrapped around has not crossed the world.
    const Point before = arena.edge == Edge::Wrap
                             ? now.at - now.velocity * (1 / framesPerSecond)
                             : advanced({object.at, object.velocity}, age - 1, extent, arena).at;
    return united(translated(extent, before), translated(extent, now.at));
}

std::optional<Point> placeIn(const Object& object, const Bounds& extent, const Arena& arena, int frame)
{
    if (!object.livesIn(frame))
        return std::nullopt;
    const int age = frame - object.start;
    if (const auto* path = std::get_if<Path>(&object.guidance))
        return object.at + offsetAlong(*path, age);
    const Motion now = advanced({object.at, object.velocity}, age, extent, arena);
    return age > 0 && hasLeft(now, extent, arena) ? std::nullopt : std::optional(now.at);
}

std::optional<Geometry> geometryIn(const Scene& scene, const Object& object, int frame)
{
    return placedIn(object, geometryOf(object.shape), scene.arena(), frame);
}

Object asIn(const Scene& scene, Object object, int frame)
{
    const int age = std::max(0, frame - object.start);
    return advancedBy(scene, std::move(object), age);
}

Object arrivingIn(const Scene& scene, Object object, int frame)
{
    const int age = std::max(0, frame - object.start);
    return advancedBy(scene, std::move(object), -age);
}

Object paintedIn(const Scene& scene, Object object, int frame)
{
    double age = frame;
    for (int axis = 0; axis < axisCount && (scene.edge == Edge::Remove || scene.edge == Edge::None); ++axis) {
        const double speed = object.velocity[axis];
        const double edgeBehind = speed > 0 ? scene.world.min[axis] : scene.world.max[axis];
        if (speed != 0)
            age = std::clamp((object.at[axis] - edgeBehind) / speed * framesPerSecond, 0.0, age);
    }
    object.start = frame - static_cast<int>(age);
    return arrivingIn(scene, std::move(object), frame);
}

} // namespace gridtune
