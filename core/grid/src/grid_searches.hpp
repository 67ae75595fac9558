#pragma once

// The members of Grid that follow a ray, or look for the nearest objects.

#include "core/grid/src/queries/nearest.hpp"
#include "core/grid/src/queries/ray_search.hpp"
#include "grid_state.hpp"

namespace gridtune {
namespace detail {

/// The range may be endless.
template <int Dim, class Scalar>
Status checkNearest(const Vec<Dim, Scalar>& point, Scalar range, Layer layer)
{
    return checkQuery(isValid(point) && range >= 0, layer);
}

} // namespace detail

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryRay(const Ray& ray, std::vector<RayHit>& hits, LayerFilter filter) const
{
    hits.clear();
    const Status status = detail::checkQuery(detail::isValid(ray), filter.m_queryLayer);
    if (status == Status::Ok)
        detail::findAllHits(m_state->scopeOf(filter), m_state->withKernel, ray, hits);
    return status;
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryFirstHit(const Ray& ray, std::optional<RayHit>& hit, LayerFilter filter) const
{
    hit.reset();
    const Status status = detail::checkQuery(detail::isValid(ray), filter.m_queryLayer);
    if (status == Status::Ok)
        detail::findFirstHit(m_state->scopeOf(filter), m_state->withKernel, ray, nullptr, hit);
    return status;
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryFirstHit(const Ray& ray, std::optional<RayHit>& hit, ExactTest fractionOf,
                                        LayerFilter filter) const
{
    hit.reset();
    const Status status = detail::checkQuery(detail::isValid(ray), filter.m_queryLayer);
    if (status == Status::Ok)
        detail::findFirstHit(m_state->scopeOf(filter), m_state->withKernel, ray, &fractionOf, hit);
    return status;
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
    found.clear();
    const Status status = detail::checkNearest(point, range, filter.m_queryLayer);
    if (status == Status::Ok && k > 0) {
        detail::NearestSearch<Dim, Scalar>(m_state->scopeOf(filter), {point, range}, k, nullptr, found)
            .run(m_state->withKernel);
    }
    return status;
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
    found.clear();
    const Status status = detail::checkNearest(point, range, filter.m_queryLayer);
    if (status == Status::Ok && k > 0) {
        detail::NearestSearch<Dim, Scalar>(m_state->scopeOf(filter), {point, range}, k, &distanceTo, found)
            .run(m_state->withKernel);
    }
    return status;
}

} // namespace gridtune
