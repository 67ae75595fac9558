#pragma once

// The integers under Fixed. Not part of the interface.

// The moc of Qt 6.4 fails on a file in which <compare> comes before this.
#include <utility>

#include <compare>
#include <cstdint>

namespace gridtune::detail {

struct Uint128 {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    constexpr auto operator<=>(const Uint128&) const = default;

    constexpr Uint128 operator+(Uint128 other) const
    {
        const std::uint64_t sum = low + other.low;
        return {high + other.high + static_cast<std::uint64_t>(sum < low), sum};
    }
};

namespace portable {

constexpr Uint128 fullProduct(std::uint64_t a, std::uint64_t b)
{
    constexpr std::uint64_t lowHalf = 0xFFFF'FFFF;
    const auto timesHalfWord = [](std::uint64_t value) { return Uint128{value >> 32, value << 32}; };
    return Uint128{(a >> 32) * (b >> 32), (a & lowHalf) * (b & lowHalf)} +
           timesHalfWord((a >> 32) * (b & lowHalf)) + timesHalfWord((a & lowHalf) * (b >> 32));
}

/// Rounds down. `dividend.high` must be below `divisor`, so that the result fits.
constexpr std::uint64_t quotient(Uint128 dividend, std::uint64_t divisor)
{
    std::uint64_t rest = dividend.high;
    std::uint64_t result = 0;
    for (int bit = 63; bit >= 0; --bit) {
        const bool carries = rest >> 63 != 0;
        rest = rest << 1 | (dividend.low >> bit & 1U);
        if (carries || rest >= divisor) {
            rest -= divisor;
            result |= std::uint64_t{1} << bit;
        }
    }
    return result;
}

} // namespace portable

// clang-cl has the type, but by default not the routine that divides it.
#if defined(__SIZEOF_INT128__) && !defined(_MSC_VER) && !defined(GRIDTUNE_NO_INT128)

constexpr Uint128 fullProduct(std::uint64_t a, std::uint64_t b)
{
    const __uint128_t product = __uint128_t{a} * b;
    return {static_cast<std::uint64_t>(product >> 64), static_cast<std::uint64_t>(product)};
}

constexpr std::uint64_t quotient(Uint128 dividend, std::uint64_t divisor)
{
    return static_cast<std::uint64_t>((__uint128_t{dividend.high} << 64 | dividend.low) / divisor);
}

#else

using portable::fullProduct;
using portable::quotient;

#endif

/// `|a - b|`, which always fits.
constexpr std::uint64_t absoluteDifference(std::int64_t a, std::int64_t b)
{
    const std::uint64_t difference = static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b);
    return a < b ? 0 - difference : difference;
}

/// The least number whose square is at least `square`, which must be below 2^127.
constexpr std::uint64_t rootRoundedUp(Uint128 square)
{
    std::uint64_t below = 0;
    for (int bit = 63; bit >= 0; --bit) {
        const std::uint64_t trial = below | std::uint64_t{1} << bit;
        if (fullProduct(trial, trial) < square)
            below = trial;
    }
    return square == Uint128{} ? 0 : below + 1;
}

} // namespace gridtune::detail
