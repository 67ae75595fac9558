#include "core/scene/guidance.hpp"

#include "core/scene/motion.hpp"

#include <cmath>

namespace gridtune {

Point offsetAlong(const Path& path, double frames)
{
    // Corner 0 is the start, to which a loop returns.
    const std::size_t legs = path.waypoints.size() + (path.mode == PathMode::Loop ? 1 : 0);
    const auto corner = [&](std::size_t i) {
        return i == 0 || i > path.waypoints.size() ? Point{} : path.waypoints[i - 1];
    };
    double length = 0;
    for (std::size_t leg = 0; leg < legs; ++leg)
        length += lengthOf(corner(leg + 1) - corner(leg));
    if (length == 0)
        return {};

    double distance = path.speed * frames / framesPerSecond;
    if (path.mode == PathMode::Loop)
        distance = std::fmod(distance, length);
    else if (path.mode == PathMode::BackAndForth)
        distance = length - std::abs(std::fmod(distance, 2 * length) - length);
    for (std::size_t leg = 0; leg < legs; ++leg) {
        const Point along = corner(leg + 1) - corner(leg);
        const double legLength = lengthOf(along);
        if (distance < legLength)
            return corner(leg) + along * (distance / legLength);
        distance -= legLength;
    }
    return corner(legs);
}

} // namespace gridtune
