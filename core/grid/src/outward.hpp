#pragma once

// Arithmetic that never rounds down, so that a bound stays a bound. An exact result is left as it is.

#include <cmath>
#include <limits>

namespace gridtune::detail {

template <class Scalar>
Scalar nextAbove(Scalar value)
{
    return std::nextafter(value, std::numeric_limits<Scalar>::infinity());
}

template <class Scalar>
Scalar castUpward(double value)
{
    const auto nearest = static_cast<Scalar>(value);
    return nearest < value ? nextAbove(nearest) : nearest;
}

template <class Scalar>
Scalar sumUpward(Scalar a, Scalar b)
{
    // Taking the larger term from the sum is exact, and shows whether some of the smaller was lost.
    const Scalar sum = a + b;
    return sum - a < b || sum - b < a ? nextAbove(sum) : sum;
}

} // namespace gridtune::detail
