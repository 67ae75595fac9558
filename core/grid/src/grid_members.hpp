#pragma once

// The members of Grid, but for its single queries. Floating point and Fixed are compiled apart, so a game
// links only its own kind.

#include "grid_state.hpp"
#include "inspection.hpp"

namespace gridtune {

template <int Dim, class Scalar>
Grid<Dim, Scalar>::Grid(const Settings& settings) : m_state(std::make_unique<State>())
{
    m_state->settings = settings;
    m_state->status = setSettings(settings);
}

template <int Dim, class Scalar>
Grid<Dim, Scalar>::Grid(const Grid& other) : m_state(std::make_unique<State>(*other.m_state))
{
}

template <int Dim, class Scalar>
Grid<Dim, Scalar>& Grid<Dim, Scalar>::operator=(const Grid& other)
{
    if (this != &other)
        m_state = std::make_unique<State>(*other.m_state);
    return *this;
}

template <int Dim, class Scalar>
Grid<Dim, Scalar>::Grid(Grid&&) noexcept = default;

template <int Dim, class Scalar>
Grid<Dim, Scalar>& Grid<Dim, Scalar>::operator=(Grid&&) noexcept = default;

template <int Dim, class Scalar>
Grid<Dim, Scalar>::~Grid() = default;

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::status() const
{
    return m_state->status;
}

template <int Dim, class Scalar>
auto Grid<Dim, Scalar>::settings() const -> const Settings&
{
    return m_state->settings;
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::setSettings(const Settings& settings)
{
    State& state = *m_state;
    if (const Status problem = detail::checkSettings(settings); problem != Status::Ok)
        return problem;
    for (Id id = settings.maxIds; id < state.boxes.size(); ++id) {
        if (contains(id))
            return Status::BadMaxIds;
    }
    state.settings = settings;
    state.status = Status::Ok;
    state.still.forget();
    state.tree.setRules({settings.maxDepth, static_cast<std::uint32_t>(settings.cellLimit), settings.maxCells,
                         settings.maxEntries});
    if (const detail::Lattice lattice(settings.world); lattice != state.lattice) {
        state.lattice = lattice;
        state.tree.collapse();
        return moveAll(state.boxes);
    }
    return Status::Ok;
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::insert(Id id, const Box& box, Layer layer)
{
    State& state = *m_state;
    if (id >= std::min(state.settings.maxIds, largestMaxIds))
        return Status::IdTooLarge;
    if (contains(id))
        return Status::IdInUse;
    if (!detail::isValid(box))
        return Status::BadBox;
    if (layer >= maxLayers)
        return Status::BadLayer;
    detail::extend(state.boxes, id + 1);
    state.boxes[id] = box;
    state.still.extendTo(id + 1);
    state.still.noteChange(id);
    state.tree.insert(id, state.lattice.spanOf(box), layer);
    return Status::Ok;
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::move(Id id, const Box& box)
{
    if (!contains(id))
        return Status::UnknownId;
    if (!detail::isValid(box))
        return Status::BadBox;
    m_state->withKernel([&](auto kernel) { m_state->move(kernel, id, box); });
    return Status::Ok;
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::moveAll(std::span<const Box> boxes)
{
    const auto moved = boxes.first(std::min(boxes.size(), m_state->boxes.size()));
    return m_state->withKernel([&](auto kernel) { return m_state->moveAll(kernel, moved); });
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::setLayer(Id id, Layer layer)
{
    if (!contains(id))
        return Status::UnknownId;
    if (layer >= maxLayers)
        return Status::BadLayer;
    if (layerOf(id) != layer) {
        m_state->still.noteChange(id);
        m_state->tree.setLayer(id, layer);
    }
    return Status::Ok;
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::remove(Id id)
{
    if (!contains(id))
        return Status::UnknownId;
    m_state->still.noteChange(id);
    m_state->tree.remove(id);
    return Status::Ok;
}

template <int Dim, class Scalar>
void Grid<Dim, Scalar>::clear()
{
    *this = Grid(settings());
}

template <int Dim, class Scalar>
bool Grid<Dim, Scalar>::contains(Id id) const
{
    return m_state->tree.contains(id);
}

template <int Dim, class Scalar>
auto Grid<Dim, Scalar>::boxOf(Id id) const -> std::optional<Box>
{
    return contains(id) ? std::optional(m_state->boxes[id]) : std::nullopt;
}

template <int Dim, class Scalar>
std::optional<Layer> Grid<Dim, Scalar>::layerOf(Id id) const
{
    return contains(id) ? std::optional<Layer>(m_state->tree.slots()[id].layer) : std::nullopt;
}

template <int Dim, class Scalar>
bool Grid<Dim, Scalar>::accepts(const Box& box)
{
    return detail::isValid(box);
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::update()
{
    m_state->tree.reshape();
    return m_state->tree.shapeStatus();
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::findPairs(std::vector<Pair>& pairs, Order order)
{
    m_state->tree.reshape();
    const bool complete = m_state->withKernel([&](auto kernel) { return m_state->findPairs(kernel, pairs); });
    if (order == Order::Sorted)
        std::ranges::sort(pairs);
    return complete ? Status::Ok : Status::TooManyPairs;
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryAll(std::span<const Box> boxes, std::vector<Hit>& hits, LayerFilter filter)
{
    return queryAll(boxes, hits, Order::Any, filter);
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::queryAll(std::span<const Box> boxes, std::vector<Hit>& hits, Order order,
                                   LayerFilter filter)
{
    const bool valid = m_state->withKernel([&](auto kernel) { return kernel.areValid(boxes); });
    if (const Status problem = detail::checkQuery(valid, filter.m_queryLayer); problem != Status::Ok) {
        hits.clear();
        return problem;
    }
    m_state->tree.reshape();
    const std::uint32_t layers = filter.maskIn(m_state->settings.layers);
    const bool complete =
        m_state->withKernel([&](auto kernel) { return m_state->findHits(kernel, boxes, layers, hits); });
    if (order == Order::Sorted)
        std::ranges::sort(hits);
    return complete ? Status::Ok : Status::TooManyPairs;
}

template <int Dim, class Scalar>
void Grid<Dim, Scalar>::forEachCell(const std::function<void(const Cell&)>& visit) const
{
    const detail::Tree<Dim>& tree = m_state->tree;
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
    return detail::countsOf(m_state->tree, m_state->settings.layers);
}

template <int Dim, class Scalar>
bool Grid<Dim, Scalar>::selfCheck() const
{
    const State& state = *m_state;
    for (Id id = 0; id < state.boxes.size(); ++id) {
        if (contains(id) && state.tree.spans()[id] != state.lattice.spanOf(state.boxes[id]))
            return false;
    }
    return detail::TreeCheck<Dim>(state.tree).passes();
}

template <int Dim, class Scalar>
bool Grid<Dim, Scalar>::touches(const Cell& cell, const Box& box) const
{
    const auto place = detail::placeOf(cell);
    return place && detail::isValid(box) && place->touches(m_state->lattice.spanOf(box));
}

template <int Dim, class Scalar>
bool Grid<Dim, Scalar>::touches(const Cell& cell, const Ray& ray) const
{
    const auto place = detail::placeOf(cell);
    return place && detail::isValid(ray) && detail::exactEntryOf(ray, m_state->lattice.catchmentOf(*place));
}

template <int Dim, class Scalar>
bool Grid<Dim, Scalar>::countsAt(int depth, const Box& box) const
{
    return depth >= 0 && depth <= largestDepth && detail::isValid(box) &&
           m_state->lattice.spanOf(box).countsAt(depth);
}

} // namespace gridtune
