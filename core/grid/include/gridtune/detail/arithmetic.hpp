#pragma once

// The arithmetic of volumes that differs between floating point and Fixed. Not part of the interface.

#include <gridtune/fixed.hpp>
#include <gridtune/geometry.hpp>

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <numeric>
#include <type_traits>

namespace gridtune::detail {

/// `std::nextafter` toward infinity, but constexpr and inline. Not for -0.
template <std::floating_point Real>
constexpr Real nextAbove(Real value)
{
    using Bits = std::conditional_t<sizeof(Real) == sizeof(std::uint32_t), std::uint32_t, std::uint64_t>;
    const auto bits = std::bit_cast<Bits>(value);
    return std::bit_cast<Real>(value < 0 ? bits - 1 : bits + 1);
}

template <std::floating_point Real>
constexpr Real castRoundedUp(double value)
{
    const auto nearest = static_cast<Real>(value);
    return nearest < value ? nextAbove(nearest) : nearest;
}

template <std::floating_point Real>
constexpr Real sumRoundedUp(Real a, Real b)
{
    const Real sum = a + b;
    // Taking away the term of larger magnitude is exact, so one of the two shows what was lost.
    return sum - a < b || sum - b < a ? nextAbove(sum) : sum;
}

constexpr Fixed sumRoundedUp(Fixed a, Fixed b)
{
    return a + b;
}

template <int Dim, class Scalar>
constexpr Vec<Dim, Scalar> sumRoundedUp(Vec<Dim, Scalar> a, const Vec<Dim, Scalar>& b)
{
    for (int axis = 0; axis < Dim; ++axis)
        a[axis] = sumRoundedUp(a[axis], b[axis]);
    return a;
}

template <std::floating_point Real>
constexpr Real halfway(Real low, Real high)
{
    return std::midpoint(low, high);
}

/// Rounds toward `low`.
constexpr Fixed halfway(Fixed low, Fixed high)
{
    return Fixed::fromRaw(std::midpoint(low.raw(), high.raw()));
}

/// In double, where the square of a float neither overflows nor vanishes.
constexpr double squaredGap(double a, double b)
{
    return (a - b) * (a - b);
}

/// In squared steps.
constexpr Uint128 squaredGap(Fixed a, Fixed b)
{
    const std::uint64_t gap = absoluteDifference(a.raw(), b.raw());
    return fullProduct(gap, gap);
}

template <int Dim, class Scalar>
constexpr auto squaredGap(const Vec<Dim, Scalar>& a, const Vec<Dim, Scalar>& b)
{
    auto sum = squaredGap(a.x, b.x);
    for (int axis = 1; axis < Dim; ++axis)
        sum = sum + squaredGap(a[axis], b[axis]);
    return sum;
}

template <int Dim, std::floating_point Real>
Real lengthRoundedUp(const Vec<Dim, Real>& vector)
{
    // More than the squares, their sum and the root can lose between them.
    constexpr double margin = 1 + 4 * std::numeric_limits<double>::epsilon();
    return castRoundedUp<Real>(std::sqrt(squaredGap(vector, {})) * margin);
}

template <int Dim>
constexpr Fixed lengthRoundedUp(const Vec<Dim, Fixed>& vector)
{
    return Fixed::fromRaw(static_cast<std::int64_t>(rootRoundedUp(squaredGap(vector, {}))));
}

} // namespace gridtune::detail
