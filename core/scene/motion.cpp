#include "core/scene/motion.hpp"

#include <cmath>

namespace gridtune {
namespace {

/// A position along one axis, and whether the object has turned round to get there.
struct Progress {
    double at = 0;
    bool reversed = false;
};

double wrapped(double value, double period)
{
    const double rest = std::fmod(value, period);
    return rest < 0 ? rest + period : rest;
}

Progress bounce(double start, double travel, double low, double high)
{
    // An object that starts outside heads in at once, and bounces only from then on.
    const bool turns = (start < low && travel < 0) || (start > high && travel > 0);
    const double free = turns ? start - travel : start + travel;
    if (free >= std::min(low, start) && free <= std::max(high, start))
        return {free, turns};
    const double width = high - low;
    const double phase = wrapped(free - low, 2 * width);
    return phase <= width ? Progress{low + phase, turns} : Progress{high - (phase - width), !turns};
}

double wrap(double start, double travel, double low, double high)
{
    const double free = start + travel;
    const bool crossed = travel > 0 ? free >= high : free < low;
    return crossed ? low + wrapped(free - low, high - low) : free;
}

} // namespace

Motion advanced(const Motion& motion, double frames, const Bounds& extent, const Arena& arena)
{
    Motion result = motion;
    for (int axis = 0; axis < axisCount; ++axis) {
        const double travel = motion.velocity[axis] * frames / framesPerSecond;
        if (travel == 0)
            continue;
        // The room for `at` while the whole shape is in the world, and while its middle is.
        const double low = arena.world.min[axis] - extent.min[axis];
        const double high = arena.world.max[axis] - extent.max[axis];
        const double middleLow = arena.world.min[axis] - centerOf(extent)[axis];
        const double middleHigh = arena.world.max[axis] - centerOf(extent)[axis];

        Progress progress{motion.at[axis] + travel};
        if (arena.edge == Edge::Bounce && low < high)
            progress = bounce(motion.at[axis], travel, low, high);
        else if (arena.edge == Edge::Bounce && middleLow < middleHigh)
            progress = bounce(motion.at[axis], travel, middleLow, middleHigh);
        else if (arena.edge == Edge::Wrap && middleLow < middleHigh)
            progress.at = wrap(motion.at[axis], travel, middleLow, middleHigh);
        result.at[axis] = progress.at;
        if (progress.reversed)
            result.velocity[axis] = -motion.velocity[axis];
    }
    return result;
}

bool hasLeft(const Motion& motion, const Bounds& extent, const Arena& arena)
{
    if (arena.edge != Edge::Remove)
        return false;
    const Bounds bounds = shifted(extent, motion.at);
    for (int axis = 0; axis < axisCount; ++axis) {
        if ((motion.velocity[axis] > 0 && bounds.min[axis] > arena.world.max[axis]) ||
            (motion.velocity[axis] < 0 && bounds.max[axis] < arena.world.min[axis]))
            return true;
    }
    return false;
}

} // namespace gridtune
