#pragma once

// The members of Grid that find what one box, point or sphere overlaps.

#include "grid_state.hpp"

#include <gridtune/volumes.hpp>

namespace gridtune {

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryBox(const Box& box, std::vector<Id>& ids, LayerFilter filter) const
{
    ids.clear();
    if (const Status problem = detail::checkQuery(detail::isValid(box), filter.m_queryLayer);
        problem != Status::Ok)
        return problem;
    const auto scope = m_state->scopeOf(filter);
    detail::forEachCandidate(scope.tree, scope.lattice.spanOf(box), scope.layers, [&](Id id) {
        if (overlaps(box, scope.boxes[id]))
            ids.push_back(id);
    });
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
    const auto scope = m_state->scopeOf(filter);
    detail::forEachCandidate(scope.tree, scope.lattice.spanOf(boxAround(sphere)), scope.layers, [&](Id id) {
        if (overlaps(sphere, scope.boxes[id]))
            ids.push_back(id);
    });
    return Status::Ok;
}

} // namespace gridtune
