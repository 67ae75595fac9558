#pragma once

#include "core/grid/src/tree/lattice.hpp"
#include "simd128_spans.hpp"

#ifdef GRIDTUNE_SIMD128

#include <cstring>

namespace gridtune::detail::simd128 {

/// `Lattice::spanOf` for floats and doubles, two coordinates at once, with the same result.
template <int Dim, class Scalar>
class SpanMaker {
public:
    explicit SpanMaker(const Lattice<Dim, Scalar>& lattice)
        : m_step(copies(lattice.step())), m_reciprocal(copies(lattice.reciprocal()))
    {
        const std::array<double, Dim>& origin = lattice.origin();
        for (int pair = 0; pair < Dim; ++pair)
            m_origins[pair] =
                loadDoubles(std::array{origin[2 * pair % Dim], origin[(2 * pair + 1) % Dim]}.data());
    }

    Span<Dim> operator()(const Box<Dim, Scalar>& box) const
    {
        const Ints steps = stepsOf(box);
        const std::array halves{lowerHalfOf(steps), lowerHalfOf(zipUpper64(steps, steps))};
        Span<Dim> span;
        std::memcpy(static_cast<void*>(&span), halves.data(), sizeof span);
        return span;
    }

private:
    /// Adding it to a step leaves 32 bits of the fraction in the lower half of the double, and the whole
    /// steps in the upper half.
    static constexpr double fixedPointBias = 0x1p20;

    /// A division would be the slowest part of a move, so it is kept for boxes that end on a line.
    Ints stepsOf(const Box<Dim, Scalar>& box) const
    {
        const Ints first = estimate(box, 0);
        const Ints second = estimate(box, 1);
        const Ints last = estimate(box, Dim - 1);
        Ints onLine = equal32(evens32(first, second), copies32(0));
        if constexpr (Dim == 3)
            onLine = onLine | equal32(evens32(last, last), copies32(0));
        if (any(onLine)) [[unlikely]] {
            const Doubles rest = divide(box, Dim - 1);
            return pack(truncate(divide(box, 0), divide(box, 1)), truncate(rest, rest), 0);
        }
        return pack(odds32(first, second), odds32(last, last),
                    std::bit_cast<std::uint64_t>(fixedPointBias) >> 32);
    }

    Doubles offsetsOf(const Box<Dim, Scalar>& box, int pair) const
    {
        return loadDoubles(reinterpret_cast<const Scalar*>(&box) + 2 * pair) - m_origins[pair];
    }

    /// The product is within 2^-35 steps of the quotient. So they are in the same step, unless the fraction
    /// comes out as 0.
    Ints estimate(const Box<Dim, Scalar>& box, int pair) const
    {
        return asInts(max(offsetsOf(box, pair) * m_reciprocal, copies(0.5)) + copies(fixedPointBias));
    }

    Doubles divide(const Box<Dim, Scalar>& box, int pair) const
    {
        return min(max(offsetsOf(box, pair) / m_step, copies(0.0)), copies(latticeSteps - 1.0));
    }

    /// A lane holds `zero` plus a step, which may be past the last. Only 3D has a `back`.
    static Ints pack(Ints front, Ints back, std::uint32_t zero)
    {
        // Packing saturates to the signed range.
        const Ints middle = copies32(zero + latticeSteps / 2);
        return flipSigns(packS32(subtract32(front, middle), Dim == 3 ? subtract32(back, middle) : front));
    }

    std::array<Doubles, Dim> m_origins; ///< For each two numbers of a box.
    Doubles m_step;
    Doubles m_reciprocal;
};

} // namespace gridtune::detail::simd128

#endif
