#pragma once

#include "best_first.hpp"

#include <gridtune/detail/arithmetic.hpp>

#include <cmath>
#include <tuple>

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
        return std::nextafter(distance, endless<Scalar>());
}

/// Finds the k nearest objects. While it runs, the caller's vector is a heap with the farthest on top.
template <int Dim, class Scalar>
class NearestSearch {
public:
    using Bound = decltype(squaredGap(Scalar(), Scalar())); ///< A squared distance.

    /// `k` is at least 1, and `found` is empty.
    NearestSearch(const ShapeScope<Dim, Scalar>& scope, const Sphere<Dim, Scalar>& range, std::size_t k,
                  std::vector<Neighbor<Scalar>>& found)
        : m_scope(scope),
          m_range(range),
          m_steps(scope.lattice.spanOf(Box<Dim, Scalar>{range.center, range.center}).min),
          m_k(k),
          m_found(found),
          m_reach(squaredGap(range.radius, Scalar()))
    {
    }

    void run()
    {
        searchBestFirst(m_scope.tree, *this);
        std::sort_heap(m_found.begin(), m_found.end(), nearerFirst());
    }

    std::optional<Bound> boundOf(const Place<Dim>& place) const
    {
        return squaredDistance(m_range.center, m_scope.lattice.catchmentOf(place));
    }

    bool reaches(const Bound& squared) const { return squared <= m_reach; }

    void visit(NodeIndex leaf, const Place<Dim>& place)
    {
        for (const Entry entry : m_scope.tree.entries(leaf)) {
            const Id id = entry.id();
            if (!isInLayers(m_scope.tree, id, m_scope.layers))
                continue;
            if (const Bound squared = squaredTo(id); reaches(squared) && holdsNearestPoint(place, id))
                consider(id, distanceFrom<Scalar>(squared));
        }
    }

private:
    Bound squaredTo(Id id) const { return squaredDistance(m_range.center, m_scope.boxes[id]); }

    /// An object may be in many leaves, but only one holds the point of its box that is nearest to the
    /// query. That leaf reports it, and is no farther than the box.
    bool holdsNearestPoint(const Place<Dim>& place, Id id) const
    {
        const Span<Dim>& span = m_scope.tree.spans()[id];
        std::array<std::uint16_t, Dim> nearest{};
        for (int axis = 0; axis < Dim; ++axis)
            nearest[axis] = std::clamp(m_steps[axis], span.min[axis], span.max[axis]);
        return place.touches({nearest, nearest});
    }

    void consider(Id id, Scalar toBox)
    {
        const std::optional<Scalar> distance =
            m_scope.exact ? m_scope.measureShape(id, toBox, m_range.radius) : toBox;
        if (distance)
            keep({id, *distance});
    }

    void keep(const Neighbor<Scalar>& neighbor)
    {
        const auto isNearer = nearerFirst();
        if (m_found.size() == m_k) {
            if (!isNearer(neighbor, m_found.front()))
                return;
            std::pop_heap(m_found.begin(), m_found.end(), isNearer);
            m_found.pop_back();
        }
        m_found.push_back(neighbor);
        std::push_heap(m_found.begin(), m_found.end(), isNearer);
        if (m_found.size() == m_k)
            m_reach = std::min(m_reach, squaredGap(justBeyond(m_found.front().distance), Scalar()));
    }

    auto nearerFirst() const
    {
        return [this](const Neighbor<Scalar>& a, const Neighbor<Scalar>& b) {
            // Rounding may have made two distances to boxes equal.
            if (a.distance == b.distance && !m_scope.exact)
                return std::pair(squaredTo(a.id), a.id) < std::pair(squaredTo(b.id), b.id);
            return std::tie(a.distance, a.id) < std::tie(b.distance, b.id);
        };
    }

    ShapeScope<Dim, Scalar> m_scope;
    Sphere<Dim, Scalar> m_range;
    std::array<std::uint16_t, Dim> m_steps; ///< Where the point is on the lattice.
    std::size_t m_k;
    std::vector<Neighbor<Scalar>>& m_found;
    Bound m_reach; ///< No box beyond this can be part of the answer.
};

} // namespace gridtune::detail
