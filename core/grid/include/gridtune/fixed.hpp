#pragma once

#include <gridtune/detail/uint128.hpp>

#include <concepts>
#include <cstdint>
#include <utility>

namespace gridtune {

/// A Q48.16 number: a 64-bit count of steps of 1/65,536, from -2^47 to just under 2^47 (1.4e14).
/// Every operation gives the same bits on every machine.
///
/// Sums and differences are exact. Products and quotients are taken in 128 bits and round toward
/// zero. Nothing wraps or is undefined: a result past the range saturates at its nearer end, as
/// does a division by zero, and 0 / 0 is 0. Geometry has the tighter `fixedLimit`, below.
class Fixed {
public:
    static constexpr int fractionBits = 16;

    constexpr Fixed() = default;

    /// Implicit, since nothing is rounded. A float or a double needs `nearest`, `floor` or `ceil`.
    template <std::integral Integer>
    constexpr Fixed(Integer whole)
    {
        if (std::cmp_greater(whole, highest / one))
            m_raw = highest;
        else if (std::cmp_less(whole, lowest / one))
            m_raw = lowest;
        else
            m_raw = static_cast<std::int64_t>(whole) * one;
    }

    static constexpr Fixed fromRaw(std::int64_t raw)
    {
        Fixed result;
        result.m_raw = raw;
        return result;
    }

    // These three saturate. NaN gives the lowest value, so that a grid still refuses it.

    /// A half step goes away from zero.
    static constexpr Fixed nearest(double value)
    {
        const auto [steps, rest] = split(value);
        return fromRaw(steps + static_cast<int>(rest >= 0.5) - static_cast<int>(rest <= -0.5));
    }

    static constexpr Fixed floor(double value)
    {
        const auto [steps, rest] = split(value);
        return fromRaw(steps - static_cast<int>(rest < 0));
    }

    static constexpr Fixed ceil(double value)
    {
        const auto [steps, rest] = split(value);
        return fromRaw(steps + static_cast<int>(rest > 0));
    }

    constexpr std::int64_t raw() const { return m_raw; }
    /// Exact up to 2^37 (1.4e11), and the nearest double beyond.
    constexpr explicit operator double() const { return static_cast<double>(m_raw) / one; }

    constexpr auto operator<=>(const Fixed&) const = default;

    constexpr Fixed operator-() const { return Fixed() - *this; }

    friend constexpr Fixed operator+(Fixed a, Fixed b)
    {
        if (b.m_raw < 0 ? a.m_raw < lowest - b.m_raw : a.m_raw > highest - b.m_raw)
            return saturated(b.m_raw < 0);
        return fromRaw(a.m_raw + b.m_raw);
    }

    friend constexpr Fixed operator-(Fixed a, Fixed b)
    {
        if (b.m_raw < 0 ? a.m_raw > highest + b.m_raw : a.m_raw < lowest + b.m_raw)
            return saturated(b.m_raw > 0);
        return fromRaw(a.m_raw - b.m_raw);
    }

    friend constexpr Fixed operator*(Fixed a, Fixed b)
    {
        const bool negative = (a.m_raw < 0) != (b.m_raw < 0);
        const auto [high, low] = detail::fullProduct(a.magnitude(), b.magnitude());
        if (high >> fractionBits != 0)
            return saturated(negative);
        return withSign(negative, high << (64 - fractionBits) | low >> fractionBits);
    }

    friend constexpr Fixed operator/(Fixed a, Fixed b)
    {
        const bool negative = (a.m_raw < 0) != (b.m_raw < 0);
        const detail::Uint128 dividend = detail::fullProduct(a.magnitude(), one);
        if (dividend.high >= b.magnitude())
            return a.m_raw == 0 ? a : saturated(negative);
        return withSign(negative, detail::quotient(dividend, b.magnitude()));
    }

    constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
    constexpr Fixed& operator*=(Fixed other) { return *this = *this * other; }
    constexpr Fixed& operator/=(Fixed other) { return *this = *this / other; }

private:
    static constexpr std::int64_t one = std::int64_t{1} << fractionBits;
    static constexpr std::int64_t lowest = INT64_MIN;
    static constexpr std::int64_t highest = INT64_MAX;

    /// Whole steps toward zero, and the part of a step that is left. Nothing here rounds.
    static constexpr std::pair<std::int64_t, double> split(double value)
    {
        constexpr double end = 0x1p63 / one;
        if (value > -end && value < end) {
            const auto steps = static_cast<std::int64_t>(value * one);
            return {steps, value * one - static_cast<double>(steps)};
        }
        return {value > 0 ? highest : lowest, 0};
    }

    static constexpr Fixed saturated(bool negative) { return fromRaw(negative ? lowest : highest); }

    static constexpr Fixed withSign(bool negative, std::uint64_t steps)
    {
        if (std::cmp_greater(steps, highest))
            return saturated(negative);
        return fromRaw(static_cast<std::int64_t>(negative ? 0 - steps : steps));
    }

    constexpr std::uint64_t magnitude() const { return detail::absoluteDifference(m_raw, 0); }

    std::int64_t m_raw = 0;
};

/// With coordinates, sizes and radii within this of zero, the grid and the tests of volumes are exact
/// and nothing in them saturates. A grid refuses the rest. It leaves room for the corners and the
/// bounding spheres of objects whose places and sizes are within 1e12.
inline constexpr Fixed fixedLimit = 10'000'000'000'000;

} // namespace gridtune
