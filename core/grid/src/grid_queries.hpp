#pragma once

// The members of Grid that find what one box, point or sphere overlaps.

#include "core/grid/src/queries/overlap_search.hpp"
#include "grid_state.hpp"

namespace gridtune {
namespace detail {

template <int Dim, class Scalar, class Shape>
void appendOverlaps(const KernelChoice& withKernel, const SearchScope<Dim, Scalar>& scope, const Shape& shape,
                    std::vector<Id>& ids)
{
    const auto append = [&](std::span<const Id> batch) { ids.insert(ids.end(), batch.begin(), batch.end()); };
    withKernel([&](auto kernel) { kernel.run([&] { findOverlaps(kernel, scope, shape, append); }); });
}

} // namespace detail

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryBox(const Box& box, std::vector<Id>& ids, LayerFilter filter) const
{
    ids.clear();
    if (const Status problem = detail::checkQuery(detail::isValid(box), filter.m_queryLayer);
        problem != Status::Ok)
        return problem;
    detail::appendOverlaps(m_state->withKernel, m_state->scopeOf(filter), box, ids);
    return Status::Ok;
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryPoint(const Vec& point, std::vector<Id>& ids, LayerFilter filter) const
{
    return queryBox({point, point}, ids, filter);
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::querySphere(const Sphere& sphere, std::vector<Id>& ids, LayerFilter filter) const
{
    ids.clear();
    if (const Status problem = detail::checkQuery(detail::isValid(sphere), filter.m_queryLayer);
        problem != Status::Ok)
        return problem;
    detail::appendOverlaps(m_state->withKernel, m_state->scopeOf(filter), sphere, ids);
    return Status::Ok;
}

} // namespace gridtune
