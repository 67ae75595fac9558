#pragma once

// Where a ray crosses a plane at right angles to an axis. The fraction of the ray's length is kept
// undivided, so that comparisons are exact.

#include "core/grid/src/tree/hints.hpp"

#include <gridtune/fixed.hpp>

#include <array>
#include <cmath>
#include <limits>

namespace gridtune::detail {

/// A sum of a few products of finite doubles, held as one long integer so that nothing rounds or overflows.
class ProductSum {
public:
    void add(double a, double b)
    {
        const Factor first(a);
        const Factor second(b);
        const Uint128 product = fullProduct(first.mantissa, second.mantissa);
        const std::int64_t sign = (a < 0) == (b < 0) ? 1 : -1;
        int position = first.position + second.position;
        for (const std::uint64_t digit : {product.low & digitMask, product.low >> digitBits,
                                          product.high & digitMask, product.high >> digitBits}) {
            const std::uint64_t shifted = digit << position % digitBits;
            m_digits[position / digitBits] += sign * static_cast<std::int64_t>(shifted & digitMask);
            m_digits[position / digitBits + 1] += sign * static_cast<std::int64_t>(shifted >> digitBits);
            position += digitBits;
        }
    }

    bool isNegative() const
    {
        std::int64_t carry = 0;
        for (const std::int64_t digit : m_digits)
            carry = (carry + digit) >> digitBits;
        return carry < 0;
    }

private:
    using Limits = std::numeric_limits<double>;

    static constexpr int digitBits = 32;
    static constexpr std::uint64_t digitMask = 0xFFFF'FFFF;
    static constexpr int leastExponent = Limits::min_exponent - Limits::digits;

    struct Factor {
        std::uint64_t mantissa;
        int position = 0; ///< Of the mantissa's lowest bit. It is never negative.

        explicit Factor(double value)
        {
            mantissa = static_cast<std::uint64_t>(std::frexp(std::abs(value), &position) * 0x1p53);
            position -= leastExponent;
        }
    };

    /// The lowest first. Each may be negative or hold a carry.
    std::array<std::int64_t, 2 * (Limits::max_exponent - leastExponent) / digitBits + 5> m_digits{};
};

/// The three coordinates are along the plane's axis. The plane lies between the ray's ends, which differ.
template <class Scalar>
class Crossing {
public:
    Crossing(Scalar from, Scalar to, Scalar plane)
        : m_from(from < to ? from : -from), m_to(from < to ? to : -to), m_plane(from < to ? plane : -plane)
    {
    }

    bool operator<(const Crossing& other) const
    {
        if (m_from == other.m_from && m_to == other.m_to)
            return m_plane < other.m_plane;
        if (other.m_plane == other.m_from || m_plane == m_to)
            return false;
        return m_plane == m_from || other.m_plane == other.m_to || isBeforeByProducts(other);
    }

private:
    /// Whether `(plane - from) * (other.to - other.from) < (other.plane - other.from) * (to - from)`.
    GRIDTUNE_NOINLINE bool isBeforeByProducts(const Crossing& other) const
    {
        ProductSum difference;
        difference.add(m_plane, other.m_to);
        difference.add(-m_plane, other.m_from);
        difference.add(-m_from, other.m_to);
        difference.add(-other.m_plane, m_to);
        difference.add(other.m_plane, m_from);
        difference.add(other.m_from, m_to);
        return difference.isNegative();
    }

    double m_from; ///< All three are mirrored if need be, so that this is the least.
    double m_to;
    double m_plane;
};

template <>
class Crossing<Fixed> {
public:
    Crossing(Fixed from, Fixed to, Fixed plane)
        : m_part(absoluteDifference(plane.raw(), from.raw())),
          m_whole(absoluteDifference(to.raw(), from.raw()))
    {
    }

    bool operator<(Crossing other) const
    {
        return fullProduct(m_part, other.m_whole) < fullProduct(other.m_part, m_whole);
    }

    /// The same fraction of another length, rounded down.
    Fixed partOf(Fixed length) const
    {
        return Fixed::fromRaw(
            static_cast<std::int64_t>(quotient(fullProduct(m_part, length.raw()), m_whole)));
    }

private:
    std::uint64_t m_part;
    std::uint64_t m_whole;
};

} // namespace gridtune::detail
