#include "core/scene/space.hpp"

#include <cmath>
#include <numbers>

namespace gridtune {

double lengthOf(Point offset)
{
    return std::sqrt(dot(offset, offset));
}

Point withLength(Point offset, double length)
{
    const double own = lengthOf(offset);
    return own > 0 ? offset * (length / own) : offset;
}

Point heading(double degrees, double pitch)
{
    if (pitch != 0)
        return heading(degrees) * heading(pitch).x + Point{0, 0, heading(pitch).y};
    const double turn = std::fmod(degrees, 360);
    const double radians = turn * std::numbers::pi / 180;
    const Point unit{std::cos(radians), std::sin(radians)};
    return std::fmod(turn, 90) == 0 ? Point{std::round(unit.x), std::round(unit.y)} : unit;
}

double degreesOf(Point offset)
{
    return std::atan2(offset.y, offset.x) * 180 / std::numbers::pi;
}

double pitchOf(Point offset)
{
    return degreesOf({lengthOf({offset.x, offset.y}), offset.z});
}

double pitchAt(double share)
{
    return std::asin(2 * share - 1) * 180 / std::numbers::pi;
}

Point rotated(Point point, double degrees)
{
    if (degrees == 0)
        return point;
    const Point unit = heading(degrees);
    return {point.x * unit.x - point.y * unit.y, point.x * unit.y + point.y * unit.x, point.z};
}

} // namespace gridtune
