#pragma once

// The members of Grid that follow a ray, or look for the nearest objects.

#include "core/grid/src/search/first_hit.hpp"
#include "core/grid/src/search/nearest.hpp"
#include "grid_state.hpp"

namespace gridtune {
namespace detail {

/// `exact` may be null.
template <int Dim, class Scalar>
Status findFirstHit(const SearchScope<Dim, Scalar>& scope, const Ray<Dim, Scalar>& ray,
                    std::optional<RayHit<Scalar>>& hit, const std::type_identity_t<ExactTest<Scalar>>* exact,
                    Layer layer)
{
    hit.reset();
    const Status problem = checkQuery(isValid(ray), layer);
    if (problem == Status::Ok)
        hit = FirstHitSearch(ShapeScope<Dim, Scalar>{scope, exact}, ray).run();
    return problem;
}

template <int Dim, class Scalar>
Status findNearest(const SearchScope<Dim, Scalar>& scope, const Sphere<Dim, Scalar>& reach, std::size_t k,
                   std::vector<Neighbor<Scalar>>& found, const std::type_identity_t<ExactTest<Scalar>>* exact,
                   Layer layer)
{
    found.clear();
    const Status problem = checkQuery(isValid(reach.center) && reach.radius >= 0, layer);
    if (problem == Status::Ok && k > 0)
        NearestSearch(ShapeScope<Dim, Scalar>{scope, exact}, reach, k, found).run();
    return problem;
}

} // namespace detail

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryRay(const Ray& ray, std::vector<RayHit>& hits, LayerFilter filter) const
{
    hits.clear();
    if (const Status problem = detail::checkQuery(detail::isValid(ray), filter.m_queryLayer);
        problem != Status::Ok)
        return problem;
    const auto scope = m_state->scopeOf(filter);
    detail::forEachLeafOn(ray, scope.tree, scope.lattice, [&](detail::NodeIndex node) {
        for (const detail::Entry entry : scope.tree.entries(node)) {
            const auto fraction = detail::entryOf(ray, scope.boxes[entry.id()]);
            if (fraction && detail::isInLayers(scope.tree, entry.id(), scope.layers))
                hits.push_back({entry.id(), *fraction});
        }
    });
    // A ray has no corner to pick one leaf by, so an object that spans several is found in each.
    std::sort(hits.begin(), hits.end(),
              [&](const RayHit& a, const RayHit& b) { return detail::comesFirst(a, b, ray, scope.boxes); });
    const auto sameObject = [](const RayHit& a, const RayHit& b) { return a.id == b.id; };
    hits.erase(std::unique(hits.begin(), hits.end(), sameObject), hits.end());
    return Status::Ok;
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryFirstHit(const Ray& ray, std::optional<RayHit>& hit, LayerFilter filter) const
{
    return detail::findFirstHit(m_state->scopeOf(filter), ray, hit, nullptr, filter.m_queryLayer);
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryFirstHit(const Ray& ray, std::optional<RayHit>& hit, ExactTest fractionOf,
                                        LayerFilter filter) const
{
    return detail::findFirstHit(m_state->scopeOf(filter), ray, hit, &fractionOf, filter.m_queryLayer);
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryNearest(const Vec& point, std::size_t k, std::vector<Neighbor>& found,
                                       LayerFilter filter) const
{
    return queryNearest(point, k, detail::endless<Scalar>(), found, filter);
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryNearest(const Vec& point, std::size_t k, Scalar range,
                                       std::vector<Neighbor>& found, LayerFilter filter) const
{
    return detail::findNearest(m_state->scopeOf(filter), {point, range}, k, found, nullptr,
                               filter.m_queryLayer);
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryNearest(const Vec& point, std::size_t k, std::vector<Neighbor>& found,
                                       ExactTest distanceTo, LayerFilter filter) const
{
    return queryNearest(point, k, detail::endless<Scalar>(), found, distanceTo, filter);
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryNearest(const Vec& point, std::size_t k, Scalar range,
                                       std::vector<Neighbor>& found, ExactTest distanceTo,
                                       LayerFilter filter) const
{
    return detail::findNearest(m_state->scopeOf(filter), {point, range}, k, found, &distanceTo,
                               filter.m_queryLayer);
}

} // namespace gridtune
