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

/// A span that holds a point of the ray, off the lattice's border if the ray ever is. A step on the border
/// holds all that is beyond it, and so says little about where the ray runs.
template <int Dim, class Scalar>
GRIDTUNE_NOINLINE Span<Dim> anchorOf(const Ray<Dim, Scalar>& ray, const Lattice<Dim, Scalar>& lattice)
{
    constexpr int inset = 16;
    Place<Dim> corner{largestDepth};
    corner.index.fill(inset);
    auto inner = lattice.catchmentOf(corner);
    corner.index.fill(latticeSteps - 1 - inset);
    inner.max = lattice.catchmentOf(corner).max;
    const auto entry = [&] {
        if constexpr (std::same_as<Scalar, Fixed>)
            return crossingInto(ray, inner);
        else
            return entryOf(ray, inner);
    }();
    return entry ? lattice.spanOf(aroundPointAt(ray, *entry)) : Span<Dim>::whole();
}

/// Ranks a span by where it begins along the axis on which the ray goes farthest, unless the ray misses it.
template <int Dim>
class LatticeRay {
public:
    /// `start` is the span of the ray's start.
    template <class Scalar>
    LatticeRay(const Ray<Dim, Scalar>& ray, const Span<Dim>& start, const Lattice<Dim, Scalar>& lattice)
    {
        const std::array direction = directionOf(ray);
        const Span<Dim> anchor = start.crosses(Span<Dim>::whole()) ? start : anchorOf(ray, lattice);
        for (int axis = 0; axis < Dim; ++axis) {
            Axis& along = m_axes[axis];
            along.direction = direction[axis];
            along.mirror = allBitsIf(ray.to[axis] < ray.from[axis]);
            along.start = start.min[axis] ^ along.mirror;
            along.end = lattice.stepOf(ray.to[axis], axis) ^ along.mirror;
            along.anchor = std::min(anchor.min[axis] ^ along.mirror, anchor.max[axis] ^ along.mirror);
            along.pastAnchor = std::min(farSideOf(anchor, axis) + 1, lastStep);
            m_mainAxis = direction[axis] > direction[m_mainAxis] ? axis : m_mainAxis;
        }
    }

    Span<Dim> reach() const
    {
        Span<Dim> span;
        for (int axis = 0; axis < Dim; ++axis) {
            const Axis& along = m_axes[axis];
            span.min[axis] = narrow(std::min(along.start ^ along.mirror, along.end ^ along.mirror));
            span.max[axis] = narrow(std::max(along.start ^ along.mirror, along.end ^ along.mirror));
        }
        return span;
    }

    /// Ranks are one less than steps, so that the last step is not `unranked`.
    Rank limit() const { return narrow(std::max(m_axes[m_mainAxis].end - 1, 0)); }

    /// Drops the part of the ray that is past the span.
    void endAt(const Span<Dim>& span)
    {
        for (int axis = 0; axis < Dim; ++axis)
            m_axes[axis].end = std::min(m_axes[axis].end, farSideOf(span, axis));
    }

    /// The slab test, with each distance multiplied by the other axis's direction in place of a division.
    template <class Lanes>
    GRIDTUNE_IN_KERNEL Lanes ranksOf(const SpanLanes<Dim, Lanes>& spans) const
    {
        Lanes ranks;
        Lanes gaps;
        for (int axis = 0; axis < Dim; ++axis) {
            const Axis& along = m_axes[axis];
            const Lanes nearSide = mirrored(spans.min[axis], spans.max[axis], along);
            const Lanes farSide = mirrored(spans.max[axis], spans.min[axis], along);
            ranks = ranks | nearSide.over(narrow(allBitsIf(axis != m_mainAxis) | 1));
            gaps = gaps | nearSide.over(narrow(along.end)) | Lanes(narrow(along.start)).over(farSide);
            const Lanes toLeave = farSide.over(narrow(along.anchor));
            const Lanes isEndless = farSide.equals(lastStep) | narrow(allBitsIf(along.anchor == 0));
            for (int turn = 1; turn < Dim; ++turn) {
                const int other = (axis + turn) % Dim;
                const Axis& across = m_axes[other];
                const Lanes toEnter =
                    mirrored(spans.min[other], spans.max[other], across).over(narrow(across.pastAnchor));
                const Lanes enter = toEnter.scaledBy(narrow(along.direction)).over(slack);
                gaps = gaps | enter.over(toLeave.scaledBy(narrow(across.direction)) | isEndless);
            }
        }
        return ranks | (gaps.equals({}) ^ unranked);
    }

private:
    /// The steps are mirrored if the ray falls along the axis, so that it always rises.
    struct Axis {
        int mirror; ///< All 16 bits, or none.
        int direction;
        int start;
        int end;
        int anchor; ///< Some point of the ray is in this step or after it, and before `pastAnchor`.
        int pastAnchor;
    };

    static constexpr int lastStep = latticeSteps - 1;
    /// One each for the width of the far side's step, the rounded direction and the rounded product.
    static constexpr std::uint16_t slack = 3;

    static int allBitsIf(bool condition) { return lastStep & -static_cast<int>(condition); }
    static std::uint16_t narrow(int steps) { return static_cast<std::uint16_t>(steps); }

    /// `side`, or on a mirrored axis the mirror image of `opposite`.
    template <class Lanes>
    GRIDTUNE_IN_KERNEL static Lanes mirrored(const Lanes& side, const Lanes& opposite, const Axis& along)
    {
        const Lanes mirror = narrow(along.mirror);
        return side.over(mirror) | mirror.over(opposite);
    }

    int farSideOf(const Span<Dim>& span, int axis) const
    {
        return std::max(span.min[axis] ^ m_axes[axis].mirror, span.max[axis] ^ m_axes[axis].mirror);
    }

    std::array<Axis, Dim> m_axes;
    int m_mainAxis = 0;
};

} // namespace gridtune::detail
