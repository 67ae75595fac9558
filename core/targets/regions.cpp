#include "core/targets/regions.hpp"

#include <gridtune/settings.hpp>

#include <cmath>

namespace gridtune {
namespace {

/// Rises along a list of cells: the path from the root, padded to full length, and then the depth.
std::uint64_t orderOf(const Region& cell)
{
    std::uint64_t path = 0;
    for (int bit = cell.depth - 1; bit >= 0; --bit) {
        for (int axis = axisCount - 1; axis >= 0; --axis)
            path = path << 1 | (cell.index[axis] >> bit & 1U);
    }
    return (path << (axisCount * (largestDepth - cell.depth))) << 8 | cell.depth;
}

std::vector<Region> innerCells(std::span<const Region> cells)
{
    std::vector<Region> inner;
    std::ranges::remove_copy_if(cells, std::back_inserter(inner), &Region::leaf);
    return inner;
}

} // namespace

Bounds boundsOf(const Region& cell, const Bounds& root)
{
    const Point size = sizeOf(root) * std::ldexp(1.0, -cell.depth);
    const Point min = root.min + Point{size.x * cell.index.x, size.y * cell.index.y, size.z * cell.index.z};
    return {min, min + size};
}

TreeChanges changesBetween(std::span<const Region> before, std::span<const Region> after)
{
    const std::vector<Region> was = innerCells(before);
    const std::vector<Region> is = innerCells(after);
    TreeChanges changes;
    std::ranges::set_difference(is, was, std::back_inserter(changes.splits), {}, orderOf, orderOf);
    std::ranges::set_difference(was, is, std::back_inserter(changes.merges), {}, orderOf, orderOf);
    return changes;
}

} // namespace gridtune
