#pragma once

// The members of Grid that describe its cells.

#include "core/grid/src/queries/rays.hpp"
#include "grid_state.hpp"
#include "inspection.hpp"

namespace gridtune {

template <int Dim, class Scalar>
auto Grid<Dim, Scalar>::world() const -> Box
{
    return m_state->index.rootOfSetting();
}

template <int Dim, class Scalar>
void Grid<Dim, Scalar>::forEachCell(const std::function<void(const Cell&)>& visit) const
{
    const detail::Tree<Dim>& tree = m_state->index.treeOfSetting();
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
    const detail::SpatialIndex<Dim, Scalar>& index = m_state->index;
    Counts counts = detail::countsOf(index.treeOfSetting(), m_state->settings.layers);
    if (const std::optional<Box> world = index.world()) {
        for (Id id = 0; id < index.boxes().size(); ++id)
            counts.outside += static_cast<std::size_t>(contains(id) && !overlaps(*world, index.boxes()[id]));
    }
    return counts;
}

template <int Dim, class Scalar>
bool Grid<Dim, Scalar>::selfCheck() const
{
    const detail::SpatialIndex<Dim, Scalar>& index = m_state->index;
    const auto isRight = [&](const detail::Tree<Dim>& tree, const detail::Lattice<Dim, Scalar>& lattice) {
        for (Id id = 0; id < index.boxes().size(); ++id) {
            if (contains(id) && tree.spans()[id] != lattice.spanOf(index.boxes()[id]))
                return false;
        }
        return detail::TreeCheck<Dim>(tree).passes();
    };
    const detail::Tree<Dim>& ofSetting = index.treeOfSetting();
    return isRight(ofSetting, detail::Lattice(world())) &&
           (&ofSetting == &index.tree() || isRight(index.tree(), index.lattice()));
}

template <int Dim, class Scalar>
bool Grid<Dim, Scalar>::touches(const Cell& cell, const Box& box) const
{
    const auto place = detail::placeOf(cell);
    return place && detail::isValid(box) && place->touches(detail::Lattice(world()).spanOf(box));
}

template <int Dim, class Scalar>
bool Grid<Dim, Scalar>::touches(const Cell& cell, const Ray& ray) const
{
    const auto place = detail::placeOf(cell);
    return place && detail::isValid(ray) &&
           detail::nearlyMeets(ray, detail::Lattice(world()).catchmentOf(*place));
}

template <int Dim, class Scalar>
bool Grid<Dim, Scalar>::countsAt(int depth, const Box& box) const
{
    return depth >= 0 && depth <= largestDepth && detail::isValid(box) &&
           detail::Lattice(world()).spanOf(box).countsAt(depth);
}

template <int Dim, class Scalar>
std::uint64_t Grid<Dim, Scalar>::countTests(std::span<const Box> boxes, LayerFilter filter) const
{
    const detail::Tree<Dim>& tree = m_state->index.treeOfSetting();
    const detail::Lattice lattice(world());
    detail::TestCounter counter(tree, filter.maskIn(m_state->settings.layers));
    const auto add = [&](detail::NodeIndex leaf, const detail::Place<Dim>&) { counter.add(leaf); };
    for (const Box& box : boxes) {
        if (detail::isValid(box))
            tree.forEachLeaf(lattice.spanOf(box), add);
    }
    return counter.total();
}

template <int Dim, class Scalar>
std::uint64_t Grid<Dim, Scalar>::countTests(std::span<const Ray> rays, LayerFilter filter) const
{
    const detail::Tree<Dim>& tree = m_state->index.treeOfSetting();
    const detail::Lattice lattice(world());
    detail::TestCounter counter(tree, filter.maskIn(m_state->settings.layers));
    const auto add = [&](detail::NodeIndex leaf) { counter.add(leaf); };
    for (const Ray& ray : rays) {
        if (detail::isValid(ray))
            detail::forEachLeafOn(ray, tree, lattice, add);
    }
    return counter.total();
}

} // namespace gridtune
