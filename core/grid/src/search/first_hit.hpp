#pragma once

#include "best_first.hpp"
#include "rays.hpp"

namespace gridtune::detail {

/// Follows a ray from its start, and stops at the first cell that begins after the best hit so far.
template <int Dim, class Scalar>
class FirstHitSearch {
public:
    using Bound = Scalar; ///< A fraction of the ray.

    FirstHitSearch(const ShapeScope<Dim, Scalar>& scope, const Ray<Dim, Scalar>& ray)
        : m_scope(scope), m_ray(ray)
    {
    }

    std::optional<RayHit<Scalar>> run()
    {
        searchBestFirst(m_scope.tree, *this);
        return m_best;
    }

    std::optional<Bound> boundOf(const Place<Dim>& place) const
    {
        return entryOf(m_ray, m_scope.lattice.catchmentOf(place));
    }

    /// An equal fraction may still win by its id.
    bool reaches(Bound fraction) const { return !m_best || fraction <= m_best->fraction; }

    void visit(NodeIndex leaf, const Place<Dim>& /*place*/)
    {
        for (const Entry entry : m_scope.tree.entries(leaf)) {
            if (isInLayers(m_scope.tree, entry.id(), m_scope.layers) && !(m_best && m_best->id == entry.id()))
                consider(entry.id());
        }
    }

private:
    void consider(Id id)
    {
        std::optional<Scalar> fraction = entryOf(m_ray, m_scope.boxes[id]);
        if (!fraction || !reaches(*fraction))
            return;
        if (m_scope.exact)
            fraction = m_scope.measureShape(id, *fraction, 1);
        if (fraction && (!m_best || isBefore({id, *fraction}, *m_best)))
            m_best = {id, *fraction};
    }

    bool isBefore(const RayHit<Scalar>& a, const RayHit<Scalar>& b) const
    {
        return m_scope.exact ? std::tie(a.fraction, a.id) < std::tie(b.fraction, b.id)
                             : comesFirst(a, b, m_ray, m_scope.boxes);
    }

    ShapeScope<Dim, Scalar> m_scope;
    Ray<Dim, Scalar> m_ray;
    std::optional<RayHit<Scalar>> m_best;
};

} // namespace gridtune::detail
