#pragma once

// A ray in the steps of the lattice, to rule out objects by their spans. Whatever is rounded here is rounded
// so that more objects pass.

#include "ranked_entries.hpp"
#include "rays.hpp"

namespace gridtune::detail {

/// A small box that holds the point at `fraction` of the ray, which is from 0 to 1.
template <int Dim, std::floating_point Real>
Box<Dim, double> aroundPointAt(const Ray<Dim, Real>& ray, double fraction)
{
    using Limits = std::numeric_limits<double>;
    Box<Dim, double> box;
    for (int axis = 0; axis < Dim; ++axis) {
        const double ofFrom = (1 - fraction) * ray.from[axis];
        const double ofTo = fraction * ray.to[axis];
        const double point = std::clamp(ofFrom + ofTo, Limits::lowest(), Limits::max());
        const double error =
            8 * Limits::epsilon() * std::max(std::abs(ofFrom), std::abs(ofTo)) + Limits::min();
        box.min[axis] = point - error;
        box.max[axis] = point + error;
    }
    return box;
}

template <int Dim>
Box<Dim, Fixed> aroundPointAt(const Ray<Dim, Fixed>& ray, Crossing<Fixed> fraction)
{
    Box<Dim, Fixed> box;
    for (int axis = 0; axis < Dim; ++axis) {
        const Fixed travel = ray.to[axis] - ray.from[axis];
        const Fixed point =
            ray.from[axis] + (travel < 0 ? -fraction.partOf(-travel) : fraction.partOf(travel));
        box.min[axis] = point - Fixed::fromRaw(travel < 0 ? 1 : 0);
        box.max[axis] = point + Fixed::fromRaw(travel > 0 ? 1 : 0);
    }
    return box;
}

template <int Dim>
Box<Dim, Fixed> aroundPointAt(const Ray<Dim, Fixed>& ray, Fixed fraction)
{
    return aroundPointAt(ray, Crossing<Fixed>(0, 1, fraction));
}

/// How far the ray goes along each axis, scaled to 16 bits and rounded down. All are 0 if a double overflows.
template <int Dim, std::floating_point Real>
std::array<std::uint16_t, Dim> directionOf(const Ray<Dim, Real>& ray)
{
    std::array<double, Dim> travel{};
    for (int axis = 0; axis < Dim; ++axis)
        travel[axis] = std::abs(static_cast<double>(ray.to[axis]) - ray.from[axis]);
    const double longest = std::ranges::max(travel);
    std::array<std::uint16_t, Dim> direction{};
    if (std::isnormal(longest)) {
        for (int axis = 0; axis < Dim; ++axis)
            direction[axis] = static_cast<std::uint16_t>(travel[axis] / longest * 0xFFFF);
    }
    return direction;
}

template <int Dim>
std::array<std::uint16_t, Dim> directionOf(const Ray<Dim, Fixed>& ray)
{
    std::array<std::uint64_t, Dim> travel{};
    for (int axis = 0; axis < Dim; ++axis)
        travel[axis] = absoluteDifference(ray.to[axis].raw(), ray.from[axis].raw());
    const int shift = std::countl_zero(std::ranges::max(travel) | 1U);
    std::array<std::uint16_t, Dim> direction{};
    for (int axis = 0; axis < Dim; ++axis)
        direction[axis] = static_cast<std::uint16_t>(travel[axis] << shift >> 48);
    return direction;
}

/// Ranks a span by where it begins along the axis on which the ray goes farthest, unless the ray misses it.
/// An axis along which the ray falls is mirrored, so that the ray rises along all.
template <int Dim>
class LatticeRay {
public:
    template <class Scalar>
    LatticeRay(const Ray<Dim, Scalar>& ray, const Lattice<Dim, Scalar>& lattice)
        : m_direction(directionOf(ray))
    {
        for (int axis = 0; axis < Dim; ++axis) {
            m_mirror[axis] = allBitsIf(ray.to[axis] < ray.from[axis]);
            m_start[axis] = lattice.stepOf(ray.from[axis], axis) ^ m_mirror[axis];
            m_end[axis] = lattice.stepOf(ray.to[axis], axis) ^ m_mirror[axis];
            m_mainAxis = m_direction[axis] > m_direction[m_mainAxis] ? axis : m_mainAxis;
        }
        const Span<Dim> first = start();
        setAnchor(first.crosses(Span<Dim>::whole()) ? first : anchorOffBorder(ray, lattice).value_or(first));
    }

    Span<Dim> start() const { return spanBetween(m_start, m_start); }
    Span<Dim> reach() const { return spanBetween(m_start, m_end); }
    /// Ranks are one less than steps, so that the last step is not `unranked`.
    Rank limit() const { return static_cast<Rank>(std::max(m_end[m_mainAxis] - 1, 0)); }

    /// Drops the part of the ray that is past the span.
    void endAt(const Span<Dim>& span)
    {
        for (int axis = 0; axis < Dim; ++axis)
            m_end[axis] = std::min(m_end[axis], farSideOf(span, axis));
    }

    /// The slab test, with each side multiplied by the other's direction in place of a division.
    template <class Lanes>
    GRIDTUNE_IN_KERNEL Lanes ranksAt(const SpanColumns<Dim>& columns, std::size_t row) const
    {
        Lanes gaps;
        for (int axis = 0; axis < Dim; ++axis) {
            const auto farSide = sidesAt<Lanes>(columns, row, axis, true);
            gaps = gaps | sidesAt<Lanes>(columns, row, axis, false).over(m_end[axis]) |
                   Lanes(m_start[axis]).over(farSide);
            const Lanes toLeave = farSide.over(m_anchor[axis]);
            const Lanes isEndless = farSide.equals(lastStep) | m_anchorIsEndless[axis];
            for (int turn = 1; turn < Dim; ++turn) {
                const int other = (axis + turn) % Dim;
                const Lanes toEnter = sidesAt<Lanes>(columns, row, other, false).over(m_pastAnchor[other]);
                const Lanes enter = toEnter.scaledBy(m_direction[axis]).over(slack);
                gaps = gaps | enter.over(toLeave.scaledBy(m_direction[other]) | isEndless);
            }
        }
        const Lanes misses = gaps.equals({}) ^ unranked;
        return sidesAt<Lanes>(columns, row, m_mainAxis, false).over(1) | misses;
    }

private:
    using Steps = std::array<std::uint16_t, Dim>;

    static constexpr std::uint16_t lastStep = latticeSteps - 1;
    /// One each for the width of the far side's step, the rounded direction and the rounded product.
    static constexpr std::uint16_t slack = 3;

    static std::uint16_t allBitsIf(bool condition) { return static_cast<std::uint16_t>(-int{condition}); }

    /// A step on the border holds all that is beyond it, and so says little about where the ray is.
    template <class Scalar>
    static std::optional<Span<Dim>> anchorOffBorder(const Ray<Dim, Scalar>& ray,
                                                    const Lattice<Dim, Scalar>& lattice)
    {
        constexpr int inset = 16;
        Place<Dim> corner{largestDepth};
        corner.index.fill(inset);
        auto inner = lattice.catchmentOf(corner);
        corner.index.fill(lastStep - inset);
        inner.max = lattice.catchmentOf(corner).max;
        const auto entry = [&] {
            if constexpr (std::same_as<Scalar, Fixed>)
                return crossingInto(ray, inner);
            else
                return entryOf(ray, inner);
        }();
        return entry ? std::optional(lattice.spanOf(aroundPointAt(ray, *entry))) : std::nullopt;
    }

    void setAnchor(const Span<Dim>& span)
    {
        for (int axis = 0; axis < Dim; ++axis) {
            m_anchor[axis] = nearSideOf(span, axis);
            m_pastAnchor[axis] =
                static_cast<std::uint16_t>(std::min<int>(farSideOf(span, axis) + 1, lastStep));
            m_anchorIsEndless[axis] = allBitsIf(m_anchor[axis] == 0);
        }
    }

    std::uint16_t nearSideOf(const Span<Dim>& span, int axis) const
    {
        return std::min<std::uint16_t>(span.min[axis] ^ m_mirror[axis], span.max[axis] ^ m_mirror[axis]);
    }

    std::uint16_t farSideOf(const Span<Dim>& span, int axis) const
    {
        return std::max<std::uint16_t>(span.min[axis] ^ m_mirror[axis], span.max[axis] ^ m_mirror[axis]);
    }

    template <class Lanes>
    GRIDTUNE_IN_KERNEL Lanes sidesAt(const SpanColumns<Dim>& columns, std::size_t row, int axis,
                                     bool isFar) const
    {
        return Lanes(columns.side(axis, isFar == (m_mirror[axis] == 0)) + row) ^ m_mirror[axis];
    }

    Span<Dim> spanBetween(const Steps& a, const Steps& b) const
    {
        Span<Dim> span;
        for (int axis = 0; axis < Dim; ++axis) {
            span.min[axis] = std::min<std::uint16_t>(a[axis] ^ m_mirror[axis], b[axis] ^ m_mirror[axis]);
            span.max[axis] = std::max<std::uint16_t>(a[axis] ^ m_mirror[axis], b[axis] ^ m_mirror[axis]);
        }
        return span;
    }

    Steps m_direction;
    Steps m_mirror; ///< All bits are set for a mirrored axis.
    Steps m_start;
    Steps m_end;
    /// Some point of the ray is in these steps or after them, and before those of `m_pastAnchor`.
    Steps m_anchor;
    Steps m_pastAnchor;
    Steps m_anchorIsEndless; ///< All bits are set if the anchor may be any way before the lattice.
    int m_mainAxis = 0;
};

} // namespace gridtune::detail
