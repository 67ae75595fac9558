#pragma once

// The members of Grid that answer one query, and those that count the work of queries.

#include "grid_state.hpp"
#include "inspection.hpp"

namespace gridtune {

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryBox(const Box& box, std::vector<Id>& ids, LayerFilter filter) const
{
    ids.clear();
    if (const Status problem = detail::checkQuery(detail::isValid(box), filter.m_queryLayer);
        problem != Status::Ok)
        return problem;
    m_state->forEachOverlap(box, box, filter.maskIn(m_state->settings.layers),
                            [&](Id id) { ids.push_back(id); });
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
    m_state->forEachOverlap(sphere, boxAround(sphere), filter.maskIn(m_state->settings.layers),
                            [&](Id id) { ids.push_back(id); });
    return Status::Ok;
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryRay(const Ray& ray, std::vector<RayHit>& hits, LayerFilter filter) const
{
    const State& state = *m_state;
    hits.clear();
    if (const Status problem = detail::checkQuery(detail::isValid(ray), filter.m_queryLayer);
        problem != Status::Ok)
        return problem;
    const std::uint32_t layers = filter.maskIn(state.settings.layers);
    detail::forEachLeafOn(ray, state.tree, state.lattice, [&](detail::NodeIndex node) {
        for (const detail::Entry entry : state.tree.entries(node)) {
            const auto fraction = detail::entryOf(ray, state.boxes[entry.id()]);
            if (fraction && detail::isInLayers(state.tree, entry.id(), layers))
                hits.push_back({entry.id(), *fraction});
        }
    });
    // A ray has no corner to pick one leaf by, so an object that spans several is found in each.
    std::sort(hits.begin(), hits.end(),
              [&](const RayHit& a, const RayHit& b) { return detail::comesFirst(a, b, ray, state.boxes); });
    const auto sameObject = [](const RayHit& a, const RayHit& b) { return a.id == b.id; };
    hits.erase(std::unique(hits.begin(), hits.end(), sameObject), hits.end());
    return Status::Ok;
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryFirstHit(const Ray& ray, std::optional<RayHit>& hit, LayerFilter filter) const
{
    return m_state->findFirstHit(ray, hit, nullptr, filter);
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryFirstHit(const Ray& ray, std::optional<RayHit>& hit, ExactTest fractionOf,
                                        LayerFilter filter) const
{
    return m_state->findFirstHit(ray, hit, &fractionOf, filter);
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
    return m_state->findNearest({point, range}, k, found, nullptr, filter);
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
    return m_state->findNearest({point, range}, k, found, &distanceTo, filter);
}

template <int Dim, class Scalar>
std::uint64_t Grid<Dim, Scalar>::countTests(std::span<const Box> boxes, LayerFilter filter) const
{
    const State& state = *m_state;
    detail::TestCounter counter(state.tree, filter.maskIn(state.settings.layers));
    const auto add = [&](detail::NodeIndex leaf, const detail::Place<Dim>&) { counter.add(leaf); };
    for (const Box& box : boxes) {
        if (detail::isValid(box))
            state.tree.forEachLeaf(state.lattice.spanOf(box), add);
    }
    return counter.total();
}

template <int Dim, class Scalar>
std::uint64_t Grid<Dim, Scalar>::countTests(std::span<const Ray> rays, LayerFilter filter) const
{
    const State& state = *m_state;
    detail::TestCounter counter(state.tree, filter.maskIn(state.settings.layers));
    const auto add = [&](detail::NodeIndex leaf) { counter.add(leaf); };
    for (const Ray& ray : rays) {
        if (detail::isValid(ray))
            detail::forEachLeafOn(ray, state.tree, state.lattice, add);
    }
    return counter.total();
}

} // namespace gridtune
