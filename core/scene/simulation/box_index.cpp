#include "core/scene/simulation/box_index.hpp"

#include "core/base/counting_sort.hpp"
#include "core/base/limits.hpp"

namespace gridtune {
namespace {

template <int Dim>
Grid<Dim, double> gridFor(const LayerMatrix& layers)
{
    return Grid<Dim, double>({.layers = layers, .maxPairs = limits::pairs});
}

template <int Dim>
Box<Dim, double> boxFor(const Grid<Dim, double>& /*grid*/, const Bounds& box)
{
    return {narrowed<Dim>(box.min), narrowed<Dim>(box.max)};
}

} // namespace

BoxIndex::BoxIndex(int dimensions, const LayerMatrix& layers)
    : m_grid(dimensions == 3 ? AnyGrid(gridFor<3>(layers)) : AnyGrid(gridFor<2>(layers)))
{
}

// A checked scene has no box, id or layer that a grid refuses, so only the search for pairs can fail.

void BoxIndex::insert(Id id, const Bounds& box, Layer layer)
{
    m_idCount = std::max(m_idCount, id + 1);
    std::visit([&](auto& grid) { std::ignore = grid.insert(id, boxFor(grid, box), layer); }, m_grid);
}

Result<std::vector<Pair>> BoxIndex::findPairs()
{
    std::vector<Pair> pairs;
    if (std::visit([&](auto& grid) { return grid.findPairs(pairs); }, m_grid) != Status::Ok)
        return fail(overLimit(limits::pairs, "pairs in one frame"));
    // Faster than `Order::Sorted`, since these ids are dense.
    countingSort(pairs, m_idCount, [](const Pair& pair) { return pair.b; });
    countingSort(pairs, m_idCount, [](const Pair& pair) { return pair.a; });
    return pairs;
}

void BoxIndex::findTouching(const Bounds& box, Layer layer, std::vector<Id>& ids) const
{
    std::visit([&](const auto& grid) { std::ignore = grid.queryBox(boxFor(grid, box), ids, layer); }, m_grid);
    std::ranges::sort(ids);
}

} // namespace gridtune
