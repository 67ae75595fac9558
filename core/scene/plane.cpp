#include "core/scene/plane.hpp"

#include <cmath>
#include <numbers>

namespace gridtune {

double lengthOf(Point offset)
{
    return std::sqrt(dot(offset, offset));
}

Point heading(double degrees)
{
    const double turn = std::fmod(degrees, 360);
    const double radians = turn * std::numbers::pi / 180;
    const Point unit{std::cos(radians), std::sin(radians)};
    return std::fmod(turn, 90) == 0 ? Point{std::round(unit.x), std::round(unit.y)} : unit;
}

double degreesOf(Point offset)
{
    return std::atan2(offset.y, offset.x) * 180 / std::numbers::pi;
}

Point rotated(Point point, double degrees)
{
    if (degrees == 0)
        return point;
    const Point unit = heading(degrees);
    return {point.x * unit.x - point.y * unit.y, point.x * unit.y + point.y * unit.x};
}

} // namespace gridtune
