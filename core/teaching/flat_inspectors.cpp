#include "core/teaching/flat_inspectors.hpp"

#include <tuple>

namespace gridtune {
namespace {

bool isInBlock(const Region& cell, const CellBlock& block)
{
    for (int axis = 0; axis < axisCount; ++axis) {
        if (cell.index[axis] < block.min[axis] || cell.index[axis] > block.max[axis])
            return false;
    }
    return true;
}

auto hashOrderOf(const Region& cell)
{
    return std::tuple(cell.index.z, cell.index.y, cell.index.x);
}

} // namespace

std::vector<Region> placesIn(const CellBlock& block, std::size_t most)
{
    std::vector<Region> places;
    for (int axis = 0; axis < axisCount; ++axis) {
        if (block.min[axis] > block.max[axis])
            return places;
    }
    for (auto z = block.min.z; z <= block.max.z && places.size() < most; ++z) {
        for (auto y = block.min.y; y <= block.max.y && places.size() < most; ++y) {
            for (auto x = block.min.x; x <= block.max.x && places.size() < most; ++x)
                places.push_back({{x, y, z}});
        }
    }
    return places;
}

std::optional<CellIndex> HashInspector::find(const Region& wanted) const
{
    const std::vector<Region>& all = cells().cells();
    const auto found = std::ranges::lower_bound(all, hashOrderOf(wanted), {}, hashOrderOf);
    if (found == all.end() || found->index != wanted.index)
        return std::nullopt;
    return static_cast<CellIndex>(found - all.begin());
}

std::vector<BodyIndex> HashInspector::bodiesReaching(CellIndex cell) const
{
    std::vector<BodyIndex> bodies = storedBodies();
    std::erase_if(bodies, [&](BodyIndex body) { return !isInBlock(cells()[cell], blockOf(body)); });
    return bodies;
}

std::vector<CellIndex> HashInspector::cellsHolding(BodyIndex body) const
{
    return frame().bodies[body].isStored() ? cellsShared(body, body, unlimited) : std::vector<CellIndex>();
}

std::vector<CellIndex> HashInspector::cellsVisited(const Searcher& searcher) const
{
    const CellBlock block = blockOf(searcher);
    std::vector<CellIndex> visited;
    for (CellIndex cell = 0; cell < cells().cells().size(); ++cell) {
        if (isInBlock(cells()[cell], block))
            visited.push_back(cell);
    }
    return visited;
}

std::vector<CellIndex> HashInspector::cellsShared(const Searcher& searcher, BodyIndex other,
                                                  std::size_t most) const
{
    CellBlock both = blockOf(searcher);
    const CellBlock holding = blockOf(other);
    for (int axis = 0; axis < axisCount; ++axis) {
        both.min[axis] = std::max(both.min[axis], holding.min[axis]);
        both.max[axis] = std::min(both.max[axis], holding.max[axis]);
    }
    std::vector<CellIndex> shared;
    for (const Region& place : placesIn(both, most))
        shared.push_back(find(place).value());
    return shared;
}

std::vector<CellIndex> ListInspector::cellsHolding(BodyIndex body) const
{
    return frame().bodies[body].isStored() ? std::vector<CellIndex>{0} : std::vector<CellIndex>();
}

} // namespace gridtune
