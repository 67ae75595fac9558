#include "core/tuning/doubling.hpp"

#include "core/base/random.hpp"

namespace gridtune {
namespace {

/// It depends on `key` and not on the frame, and leads back from the world's border.
Point offsetOfTwin(const Bounds& box, const Bounds& world, std::uint64_t key)
{
    const double side = longestSideOf(world);
    const double reach = std::clamp(4 * longestSideOf(box), side / 128, side / 32);
    Random random(key);
    Point offset;
    for (int axis = 0; axis < dimensionsOf(world); ++axis) {
        offset[axis] = random.between(-reach, reach);
        const double center = centerOf(box)[axis] + offset[axis];
        if (offset[axis] < 0 ? center < world.min[axis] : center > world.max[axis])
            offset[axis] = -offset[axis];
    }
    return offset;
}

Query twinOf(Query query, const Frame& frame, std::uint64_t key)
{
    const auto offsetFor = [&](const Bounds& box) { return offsetOfTwin(box, frame.world, key); };
    if (auto* overlap = std::get_if<OverlapQuery>(&query.form)) {
        overlap->shape = translated(overlap->shape, offsetFor(boundsOf(overlap->shape)));
    } else if (auto* cast = std::get_if<RayQuery>(&query.form)) {
        const Point offset = offsetFor(spanning(cast->ray.from, cast->ray.to));
        cast->ray = {cast->ray.from + offset, cast->ray.to + offset};
    } else {
        Point& at = std::get<NearestQuery>(query.form).at;
        at = at + offsetFor({at, at});
    }
    query.owner.reset();
    return query;
}

Frame doubled(Frame frame)
{
    const std::size_t bodies = frame.bodies.size();
    frame.bodies.reserve(2 * bodies);
    for (std::size_t index = 0; index < bodies; ++index) {
        frame.bodies[index].slot *= 2;
        Body twin = frame.bodies[index];
        twin.slot += 1;
        twin.geometry =
            translated(twin.geometry, offsetOfTwin(boundsOf(twin.geometry), frame.world, twin.slot));
        frame.bodies.push_back(std::move(twin));
    }
    const std::size_t queries = frame.queries.size();
    for (std::size_t index = 0; index < queries; ++index)
        frame.queries.push_back(twinOf(frame.queries[index], frame, 2 * index));
    return frame;
}

} // namespace

Result<Frame> frameUnder(Load load, const Playback& playback, int index, const std::stop_token& stop)
{
    auto frame = playback.frame(index, stop);
    if (frame && load == Load::Doubled)
        return doubled(std::move(*frame));
    return frame;
}

} // namespace gridtune
