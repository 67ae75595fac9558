#pragma once

#include "lattice_ray.hpp"
#include "outward_walk.hpp"

#include <tuple>

namespace gridtune::detail {

/// Follows a ray from its start, and calls `onHit(hit)` once or more for each box that it hits. If that
/// returns a fraction, the boxes that are entered after it may be passed by.
template <int Dim, class Scalar, class OnHit>
class RaySearch {
public:
    /// `byBoxes` promises that `onHit` returns no other fraction than the one it is given.
    RaySearch(const SearchScope<Dim, Scalar>& scope, const Ray<Dim, Scalar>& ray, const OnHit& onHit,
              bool byBoxes)
        : m_scope(scope),
          m_ray(ray),
          m_onHit(onHit),
          m_byBoxes(byBoxes),
          m_descent(scope.tree, scope.lattice.spanOf(Box<Dim, Scalar>{ray.from, ray.from})),
          m_steps(ray, m_descent.start, scope.lattice)
    {
    }

    void run(const KernelChoice& withKernel) { OutwardWalk(m_scope, withKernel, m_descent, *this).run(); }

    Span<Dim> reach() const { return m_steps.reach(); }
    bool enters(const Place<Dim>& place) const
    {
        return entryOf(m_ray, m_scope.lattice.catchmentOf(place)).has_value();
    }
    const LatticeRay<Dim>& rankingIn(const Place<Dim>& /*place*/) const { return m_steps; }
    static std::size_t wantedInOrder() { return 16; }
    Rank limitIn(const Place<Dim>& /*place*/) const { return m_steps.limit(); }

    void consider(Id id, const Place<Dim>& place)
    {
        const std::optional<Scalar> fraction = entryOf(m_ray, m_scope.boxes[id]);
        if (!fraction)
            return;
        const std::optional<Scalar> end = m_onHit(RayHit<Scalar>{id, *fraction});
        if (!end)
            return;
        // A small object's span is nearly as good an end as the point, and need not wait for the divisions.
        const Span<Dim>& span = m_scope.tree.spans()[id];
        const bool isSmall = span.longestSide() < latticeSteps / 2 >> place.depth;
        m_steps.endAt(m_byBoxes && isSmall ? span : spanAt(*end));
    }

private:
    /// Holds a point that is past all that may round to `fraction`, or the ray's end.
    Span<Dim> spanAt(Scalar fraction) const
    {
        return m_scope.lattice.spanOf(aroundPointAt(m_ray, std::min<Scalar>(pastRounding(fraction), 1)));
    }

    const SearchScope<Dim, Scalar>& m_scope;
    const Ray<Dim, Scalar>& m_ray;
    const OnHit& m_onHit;
    bool m_byBoxes;
    Descent<Dim> m_descent;
    LatticeRay<Dim> m_steps;
};

/// `hits` must be empty.
template <int Dim, class Scalar>
void findAllHits(const SearchScope<Dim, Scalar>& scope, const KernelChoice& withKernel,
                 const Ray<Dim, Scalar>& ray, std::vector<RayHit<Scalar>>& hits)
{
    using Hit = RayHit<Scalar>;
    const auto keep = [&](const Hit& hit) {
        hits.push_back(hit);
        return std::optional<Scalar>();
    };
    RaySearch(scope, ray, keep, true).run(withKernel);
    // A ray has no corner to pick one leaf by, so an object that spans several is found in each.
    std::ranges::sort(hits, [&](const Hit& a, const Hit& b) { return comesFirst(a, b, ray, scope.boxes); });
    const auto sameObject = [](const Hit& a, const Hit& b) { return a.id == b.id; };
    hits.erase(std::unique(hits.begin(), hits.end(), sameObject), hits.end());
    // Fractions from different axes may have rounded past each other.
    for (std::size_t index = 1; index < hits.size(); ++index)
        hits[index].fraction = std::max(hits[index].fraction, hits[index - 1].fraction);
}

/// `first` must be empty. `exact` is null for a search by boxes.
template <int Dim, class Scalar>
GRIDTUNE_FLATTEN void findFirstHit(const SearchScope<Dim, Scalar>& scope, const KernelChoice& withKernel,
                                   const Ray<Dim, Scalar>& ray,
                                   const std::type_identity_t<ExactTest<Scalar>>* exact,
                                   std::optional<RayHit<Scalar>>& first)
{
    const auto keepFirst = [&](RayHit<Scalar> hit) -> std::optional<Scalar> {
        if (exact) {
            if (first && (first->id == hit.id || first->fraction < hit.fraction))
                return std::nullopt;
            const std::optional<Scalar> toShape = measureShape<Scalar>(*exact, hit.id, hit.fraction, 1);
            if (!toShape || (first && std::tie(first->fraction, first->id) < std::tie(*toShape, hit.id)))
                return std::nullopt;
            hit.fraction = *toShape;
        } else if (first && !comesFirst(hit, *first, ray, scope.boxes)) {
            return std::nullopt;
        }
        first = hit;
        return hit.fraction;
    };
    RaySearch(scope, ray, keepFirst, exact == nullptr).run(withKernel);
}

} // namespace gridtune::detail
