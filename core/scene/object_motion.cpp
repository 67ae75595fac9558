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

std::optional<Placement> placementIn(const Object& object, const Bounds& extent, const Arena& arena,
                                     int frame, Travel travel)
{
    if (!object.livesIn(frame))
        return std::nullopt;
    const int age = frame - object.start;
    const auto* path = std::get_if<Path>(&object.guidance);
    if (!path)
        return placementAfter({object.at, object.velocity}, age, HUGE_VAL, extent, arena, travel);
    const Point offset = offsetAlong(*path, age);
    const bool hasTravel = travel == Travel::Wanted && age > 0;
    return Placement{object.at + offset, hasTravel ? offset - offsetAlong(*path, age - 1) : Point{}};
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
    double age = std::holds_alternative<Chase>(object.guidance) ? 0 : frame;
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
