#pragma once

// Distances in the world, and their bounds on the lattice.

#include "ranked_entries.hpp"

#include <gridtune/detail/arithmetic.hpp>

#include <cmath>

namespace gridtune::detail {

/// From a point to a box: in double for floating point, and exactly, in squared steps, for Fixed.
template <int Dim, class Scalar, class Edge>
auto squaredDistance(const Vec<Dim, Scalar>& point, const Box<Dim, Edge>& box)
{
    decltype(squaredGap(point.x, point.x)) sum{};
    for (int axis = 0; axis < Dim; ++axis)
        sum = sum + squaredGap(point[axis], std::clamp<Edge>(point[axis], box.min[axis], box.max[axis]));
    return sum;
}

template <std::floating_point Real>
Real distanceFrom(double squared)
{
    return static_cast<Real>(std::sqrt(squared));
}

/// Rounds down.
template <std::same_as<Fixed>>
Fixed distanceFrom(Uint128 squared)
{
    const std::uint64_t root = rootRoundedUp(squared);
    return Fixed::fromRaw(static_cast<std::int64_t>(fullProduct(root, root) == squared ? root : root - 1));
}

/// The least distance that `distanceFrom` cannot round to `distance`.
template <class Scalar>
Scalar justBeyond(Scalar distance)
{
    if constexpr (std::same_as<Scalar, Fixed>)
        return distance + Fixed::fromRaw(1);
    else
        return std::isinf(distance) ? distance : nextAbove(distance);
}

/// Longer than the lattice's diagonal.
inline constexpr int endlessSteps = 2 * latticeSteps;

/// Two points within `distance` are in steps at most this far apart. Each axis may add a step to the gap.
template <int Dim, std::floating_point Real>
int stepsWithin(Real distance, const Lattice<Dim, Real>& lattice)
{
    // The squares of doubles past these bounds vanish or overflow, and then all compare as equal.
    const double steps = (distance + 0x1p-510) * lattice.reciprocal();
    return steps < endlessSteps && distance < 0x1p511 ? static_cast<int>(steps) + 3 : endlessSteps;
}

template <int Dim>
int stepsWithin(Fixed distance, const Lattice<Dim, Fixed>& lattice)
{
    const Fixed middle = lattice.catchmentOf(Place<Dim>{}.child(1)).min.x;
    const int last = lattice.stepOf(middle + std::min(distance, 2 * fixedLimit), 0);
    return last < latticeSteps - 1 ? last - lattice.stepOf(middle, 0) + 3 : endlessSteps;
}

/// Ranks a span by its squared distance from a point. To fit a rank, the unit of length is a 256th of the
/// leaf's side, or a step if that is longer, and all spans beyond 256 units rank alike.
template <int Dim>
class DistanceRanking {
public:
    DistanceRanking(const std::array<std::uint16_t, Dim>& point, int leafDepth)
        : m_point(point), m_zoom(std::min(leafDepth, 8))
    {
    }

    template <class Lanes>
    GRIDTUNE_IN_KERNEL Lanes ranksOf(const SpanLanes<Dim, Lanes>& spans) const
    {
        const Lanes longest = static_cast<std::uint16_t>((latticeSteps - 1) >> m_zoom);
        const Lanes factor = static_cast<std::uint16_t>(1 << m_zoom);
        Lanes headroom = lastRank;
        for (int axis = 0; axis < Dim; ++axis) {
            const Lanes point = m_point[axis];
            const Lanes steps = spans.min[axis].over(point) | point.over(spans.max[axis]);
            const Lanes gap = longest.over(longest.over(steps)).times(factor);
            headroom = headroom.over(gap.scaledBy(gap));
        }
        return Lanes(lastRank).over(headroom);
    }

    /// No span within that many steps has a higher rank.
    Rank limitFor(std::uint64_t steps) const
    {
        return static_cast<Rank>(std::min<std::uint64_t>(steps * steps << 2 * m_zoom >> 16, lastRank));
    }

private:
    static constexpr Rank lastRank = unranked - 1;

    std::array<std::uint16_t, Dim> m_point;
    int m_zoom; ///< Steps are doubled this many times, to count in 256ths of a unit.
};

} // namespace gridtune::detail
