#pragma once

// The members of Grid that edit it, and those that search for many pairs or hits at once.

#include "grid_state.hpp"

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
    for (Id id = settings.maxIds; id < state.index.boxes().size(); ++id) {
        if (contains(id))
            return Status::BadMaxIds;
    }
    state.settings = settings;
    state.status = Status::Ok;
    state.pairSearch.noteNewSettings();
    state.index.configure(settings);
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
    state.pairSearch.changed().add(id);
    state.withKernel([&](auto kernel) { state.index.insert(kernel, id, box, layer); });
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
    const auto moved = boxes.first(std::min(boxes.size(), m_state->index.boxes().size()));
    const bool valid = m_state->withKernel([&](auto kernel) { return m_state->moveAll(kernel, moved); });
    return valid ? Status::Ok : Status::BadBox;
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::setLayer(Id id, Layer layer)
{
    if (!contains(id))
        return Status::UnknownId;
    if (layer >= maxLayers)
        return Status::BadLayer;
    if (layerOf(id) != layer) {
        m_state->pairSearch.changed().add(id);
        m_state->index.setLayer(id, layer);
    }
    return Status::Ok;
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::remove(Id id)
{
    if (!contains(id))
        return Status::UnknownId;
    m_state->pairSearch.noteRemoved(id, m_state->index);
    m_state->index.remove(id);
    return Status::Ok;
}

template <int Dim, class Scalar>
void Grid<Dim, Scalar>::clear()
{
    m_state->index.clear();
    m_state->pairSearch.noteCleared();
}

template <int Dim, class Scalar>
bool Grid<Dim, Scalar>::contains(Id id) const
{
    return m_state->index.contains(id);
}

template <int Dim, class Scalar>
auto Grid<Dim, Scalar>::boxOf(Id id) const -> std::optional<Box>
{
    return contains(id) ? std::optional(m_state->index.boxes()[id]) : std::nullopt;
}

template <int Dim, class Scalar>
std::optional<Layer> Grid<Dim, Scalar>::layerOf(Id id) const
{
    return contains(id) ? std::optional(m_state->index.layerOf(id)) : std::nullopt;
}

template <int Dim, class Scalar>
bool Grid<Dim, Scalar>::accepts(const Box& box)
{
    return detail::isValid(box);
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::update()
{
    m_state->index.settle();
    return m_state->index.tree().shapeStatus();
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::findPairs(std::vector<Pair>& pairs, Order order)
{
    return m_state->findPairs(pairs, nullptr, order);
}

template <int Dim, class Scalar>
Status Grid<Dim, Scalar>::findPairs(std::vector<Pair>& pairs, PairChanges& changes, Order order)
{
    changes.began.clear();
    changes.ended.clear();
    const Status status = m_state->findPairs(pairs, &changes, order);
    if (order == Order::Sorted) {
        std::ranges::sort(changes.began);
        std::ranges::sort(changes.ended);
    }
    return status;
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
    m_state->index.settle();
    const std::uint32_t layers = filter.maskIn(m_state->settings.layers);
    const bool complete =
        m_state->withKernel([&](auto kernel) { return m_state->findHits(kernel, boxes, layers, hits); });
    if (order == Order::Sorted)
        std::ranges::sort(hits);
    return complete ? Status::Ok : Status::TooManyPairs;
}

} // namespace gridtune
