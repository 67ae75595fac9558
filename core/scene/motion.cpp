#include "core/scene/motion.hpp"

#include <cmath>

namespace gridtune {
namespace {

/// A position along one axis, and whether the object has turned round to get there.
struct Arrival {
    double at = 0;
    bool reversed = false;
};

double wrapped(double value, double period)
{
    const double rest = std::fmod(value, period);
    return rest < 0 ? rest + period : rest;
}

Arrival bounce(double start, double travel, double low, double high)
{
    // An object that starts outside heads in at once, and bounces only from then on.
    const bool turns = (start < low && travel < 0) || (start > high && travel > 0);
    const double free = turns ? start - travel : start + travel;
    if (free >= std::min(low, start) && free <= std::max(high, start))
        return {free, turns};
    const double width = high - low;
    const double phase = wrapped(free - low, 2 * width);
    return phase <= width ? Arrival{low + phase, turns} : Arrival{high - (phase - width), !turns};
}

double wrap(double start, double travel, double low, double high)
{
    const double free = start + travel;
    const bool crossed = travel > 0 ? free >= high : free < low;
    return crossed ? low + wrapped(free - low, high - low) : free;
}

/// A template, so that no coordinate is picked at run time.
template <int Axis>
void advanceAlong(Motion& motion, double frames, const Bounds& extent, const Arena& arena)
{
    const double start = motion.at[Axis];
    const double travel = motion.velocity[Axis] * frames / framesPerSecond;
    if (travel == 0)
        return;
    // The room for `at` while the whole shape is in the world, and while its middle is.
    const double low = arena.world.min[Axis] - extent.min[Axis];
    const double high = arena.world.max[Axis] - extent.max[Axis];
    const double middleLow = arena.world.min[Axis] - centerOf(extent)[Axis];
    const double middleHigh = arena.world.max[Axis] - centerOf(extent)[Axis];

    Arrival arrival{start + travel};
    if (arena.edge == Edge::Bounce && low < high)
        arrival = bounce(start, travel, low, high);
    else if (arena.edge == Edge::Bounce && middleLow < middleHigh)
        arrival = bounce(start, travel, middleLow, middleHigh);
    else if (arena.edge == Edge::Wrap && middleLow < middleHigh)
        arrival.at = wrap(start, travel, middleLow, middleHigh);
    motion.at[Axis] = arrival.at;
    if (arrival.reversed)
        motion.velocity[Axis] = -motion.velocity[Axis];
}

} // namespace

Motion advanced(const Motion& motion, double frames, const Bounds& extent, const Arena& arena)
{
    Motion result = motion;
    advanceAlong<0>(result, frames, extent, arena);
    advanceAlong<1>(result, frames, extent, arena);
    advanceAlong<2>(result, frames, extent, arena);
    return result;
}

bool hasLeft(const Motion& motion, const Bounds& extent, const Arena& arena)
{
    if (arena.edge != Edge::Remove)
        return false;
    const Bounds bounds = translated(extent, motion.at);
    for (int axis = 0; axis < axisCount; ++axis) {
        if ((motion.velocity[axis] > 0 && bounds.min[axis] > arena.world.max[axis]) ||
            (motion.velocity[axis] < 0 && bounds.max[axis] < arena.world.min[axis]))
            return true;
    }
    return false;
}

std::optional<Placement> placementAfter(const Motion& motion, int age, double longest, const Bounds& extent,
                                        const Arena& arena, Travel travel)
{
    const double moved = std::min<double>(age, longest);
    const Motion now = advanced(motion, moved, extent, arena);
    if (moved > 0 && hasLeft(now, extent, arena))
        return std::nullopt;
    if (travel == Travel::Ignored || age == 0)
        return Placement{now.at};

    const double movedBefore = std::min<double>(age - 1, longest);
    const Point step = now.at - advanced(motion, movedBefore, extent, arena).at;
    const Point straight = motion.velocity * ((moved - movedBefore) / framesPerSecond);
    for (int axis = 0; axis < axisCount && arena.edge == Edge::Wrap; ++axis) {
        // A wrap takes it a whole number of worlds from where it would have been.
        if (std::abs(step[axis] - straight[axis]) > sizeOf(arena.world)[axis] / 2)
            return Placement{now.at};
    }
    return Placement{now.at, step};
}

} // namespace gridtune
