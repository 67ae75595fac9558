#pragma once

// The members of Grid that describe its cells.

#include "core/grid/src/search/rays.hpp"
#include "grid_state.hpp"
#include "inspection.hpp"

namespace gridtune {

template <int Dim, class Scalar>
void Grid<Dim, Scalar>::forEachCell(const std::function<void(const Cell&)>& visit) const
{
    m_state->index.settle();
    const detail::Tree<Dim>& tree = m_state->index.tree();
    tree.walk([&](detail::NodeIndex node, const detail::Place<Dim>& place) {
        Cell cell{
            place.depth, {}, tree.node(node).isLeaf(), tree.entries(node).size(), tree.node(node).count};
        for (int axis = 0; axis < Dim; ++axis)
            cell.index[axis] = place.index[axis];
        visit(cell);
        return true;
    });
}

template <int Dim, class Scalar>
Counts Grid<Dim, Scalar>::counts() const
{
    m_state->index.settle();
    return detail::countsOf(m_state->index.tree(), m_state->settings.layers);
}

template <int Dim, class Scalar>
bool Grid<Dim, Scalar>::selfCheck() const
{
    const State& state = *m_state;
    state.index.settle();
    for (Id id = 0; id < state.index.boxes().size(); ++id) {
        if (contains(id) &&
            state.index.tree().spans()[id] != state.index.lattice().spanOf(state.index.boxes()[id]))
            return false;
    }
    return detail::TreeCheck<Dim>(state.index.tree()).passes();
}

template <int Dim, class Scalar>
bool Grid<Dim, Scalar>::touches(const Cell& cell, const Box& box) const
{
    const auto place = detail::placeOf(cell);
    return place && detail::isValid(box) && place->touches(m_state->index.lattice().spanOf(box));
}

template <int Dim, class Scalar>
bool Grid<Dim, Scalar>::touches(const Cell& cell, const Ray& ray) const
{
    const auto place = detail::placeOf(cell);
    return place && detail::isValid(ray) &&
           detail::exactEntryOf(ray, m_state->index.lattice().catchmentOf(*place));
}

template <int Dim, class Scalar>
bool Grid<Dim, Scalar>::countsAt(int depth, const Box& box) const
{
    return depth >= 0 && depth <= largestDepth && detail::isValid(box) &&
           m_state->index.lattice().spanOf(box).countsAt(depth);
}

template <int Dim, class Scalar>
std::uint64_t Grid<Dim, Scalar>::countTests(std::span<const Box> boxes, LayerFilter filter) const
{
    const State& state = *m_state;
    state.index.settle();
    detail::TestCounter counter(state.index.tree(), filter.maskIn(state.settings.layers));
    const auto add = [&](detail::NodeIndex leaf, const detail::Place<Dim>&) { counter.add(leaf); };
    for (const Box& box : boxes) {
        if (detail::isValid(box))
            state.index.tree().forEachLeaf(state.index.lattice().spanOf(box), add);
    }
    return counter.total();
}

template <int Dim, class Scalar>
std::uint64_t Grid<Dim, Scalar>::countTests(std::span<const Ray> rays, LayerFilter filter) const
{
    const State& state = *m_state;
    state.index.settle();
    detail::TestCounter counter(state.index.tree(), filter.maskIn(state.settings.layers));
    const auto add = [&](detail::NodeIndex leaf) { counter.add(leaf); };
    for (const Ray& ray : rays) {
        if (detail::isValid(ray))
            detail::forEachLeafOn(ray, state.index.tree(), state.index.lattice(), add);
    }
    return counter.total();
}

} // namespace gridtune
