#pragma once

#include "distances.hpp"
#include "outward_walk.hpp"

namespace gridtune::detail {

/// Finds the k nearest objects. While it runs, the caller's vector holds the nearest so far: in order if k is
/// small, and otherwise, once there are k, as a heap with the farthest on top.
template <int Dim, class Scalar>
class NearestSearch {
public:
    /// `k` is at least 1, and `found` is empty. `exact` is null for a search by boxes.
    NearestSearch(const SearchScope<Dim, Scalar>& scope, const Sphere<Dim, Scalar>& range, std::size_t k,
                  const ExactTest<Scalar>* exact, std::vector<Neighbor<Scalar>>& found)
        : m_scope(scope), m_range(range), m_k(k), m_exact(exact), m_found(found)
    {
        for (int axis = 0; axis < Dim; ++axis)
            m_start[axis] = scope.lattice.stepOf(range.center[axis], axis);
        narrowTo(range.radius);
    }

    void run(const KernelChoice& withKernel)
    {
        OutwardWalk(m_scope, withKernel, Descent(m_scope.tree, Span<Dim>{m_start, m_start}), *this).run();
        if (m_k > mostInOrder)
            std::ranges::sort(m_found, nearerFirst());
    }

    Span<Dim> reach() const
    {
        Span<Dim> span;
        for (int axis = 0; axis < Dim; ++axis) {
            span.min[axis] = static_cast<std::uint16_t>(std::max(m_start[axis] - m_reachInSteps, 0));
            span.max[axis] =
                static_cast<std::uint16_t>(std::min(m_start[axis] + m_reachInSteps, latticeSteps - 1));
        }
        return span;
    }

    bool enters(const Place<Dim>& place) const
    {
        return squaredDistance(m_range.center, m_scope.lattice.catchmentOf(place)) <= m_squaredReach;
    }
    DistanceRanking<Dim> rankingIn(const Place<Dim>& place) const { return {m_start, place.depth}; }
    std::size_t wantedInOrder() const { return m_k <= mostInOrder ? m_k + 3 : 0; }
    Rank limitIn(const Place<Dim>& place) const { return rankingIn(place).limitFor(m_reachInSteps); }

    void consider(Id id, const Place<Dim>& place)
    {
        const Squared squared = squaredTo(id);
        if (m_squaredReach < squared || !holdsNearestPoint(place, id))
            return;
        const auto toBox = distanceFrom<Scalar>(squared);
        const std::optional<Scalar> distance =
            m_exact ? measureShape(*m_exact, id, toBox, m_range.radius) : toBox;
        if (!distance)
            return;
        if (m_k <= mostInOrder)
            keepInOrder({id, *distance});
        else
            keepInHeap({id, *distance});
    }

private:
    using Squared = decltype(squaredGap(Scalar(), Scalar()));

    static constexpr std::size_t mostInOrder = 64;

    Squared squaredTo(Id id) const { return squaredDistance(m_range.center, m_scope.boxes[id]); }

    /// An object may be in many leaves, but only one holds the point of its box that is nearest to the
    /// query. That leaf reports it, and is no farther than the box.
    bool holdsNearestPoint(const Place<Dim>& place, Id id) const
    {
        const Span<Dim>& span = m_scope.tree.spans()[id];
        Span<Dim> nearest;
        for (int axis = 0; axis < Dim; ++axis)
            nearest.min[axis] = std::clamp(m_start[axis], span.min[axis], span.max[axis]);
        return place.startsOf(nearest) == Place<Dim>::allAxes;
    }

    /// A leaf gives its objects nearly in order, so most stay at the end.
    void keepInOrder(const Neighbor<Scalar> neighbor)
    {
        const auto isNearer = nearerFirst();
        if (m_found.size() < m_k)
            m_found.emplace_back();
        else if (!isNearer(neighbor, m_found.back()))
            return;
        auto slot = m_found.end() - 1;
        for (; slot != m_found.begin() && isNearer(neighbor, slot[-1]); --slot)
            *slot = slot[-1];
        *slot = neighbor;
        if (m_found.size() == m_k)
            narrowPast(m_found.back());
    }

    void keepInHeap(const Neighbor<Scalar> neighbor)
    {
        const auto isNearer = nearerFirst();
        if (m_found.size() < m_k) {
            m_found.push_back(neighbor);
            if (m_found.size() < m_k)
                return;
            std::ranges::make_heap(m_found, isNearer);
        } else if (isNearer(neighbor, m_found.front())) {
            std::ranges::pop_heap(m_found, isNearer);
            m_found.back() = neighbor;
            std::ranges::push_heap(m_found, isNearer);
        }
        narrowPast(m_found.front());
    }

    /// An equal distance may still win by its id.
    void narrowPast(const Neighbor<Scalar>& farthest)
    {
        narrowTo(std::min(m_range.radius, justBeyond(farthest.distance)));
    }

    void narrowTo(Scalar distance)
    {
        m_squaredReach = squaredGap(distance, Scalar());
        m_reachInSteps = stepsWithin(distance, m_scope.lattice);
    }

    auto nearerFirst() const
    {
        return [this](const Neighbor<Scalar>& a, const Neighbor<Scalar>& b) {
            return a.distance == b.distance ? winsTie(a.id, b.id) : a.distance < b.distance;
        };
    }

    /// Rounding may have made two distances to boxes equal.
    GRIDTUNE_NOINLINE bool winsTie(Id a, Id b) const
    {
        return m_exact ? a < b : std::pair(squaredTo(a), a) < std::pair(squaredTo(b), b);
    }

    const SearchScope<Dim, Scalar>& m_scope;
    Sphere<Dim, Scalar> m_range;
    std::size_t m_k;
    const ExactTest<Scalar>* m_exact;
    std::vector<Neighbor<Scalar>>& m_found;
    std::array<std::uint16_t, Dim> m_start; ///< Where the point is on the lattice.
    Squared m_squaredReach;                 ///< No box beyond this can be part of the answer.
    int m_reachInSteps;
};

} // namespace gridtune::detail
