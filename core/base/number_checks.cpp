#include "core/base/number_checks.hpp"

#include "core/base/limits.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridtune {

Result<> checkCoordinate(double value)
{
    if (std::isnan(value))
        return fail("is not a number");
    if (std::abs(value) > limits::coordinate)
        return fail(fmt::format("{} is beyond the limit of 1e12", value));
    return {};
}

Result<> checkExtent(double value)
{
    if (value < 0)
        return fail(fmt::format("{} is negative", value));
    return checkCoordinate(value);
}

Result<> checkBetween(int value, int min, int max)
{
    if (value < min || value > max)
        return fail(fmt::format("{} is not between {} and {}", value, min, withCommas(max)));
    return {};
}

} // namespace gridtune
