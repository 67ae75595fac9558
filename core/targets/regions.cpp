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
            path = path << 1 | (cell.index[axis] >> bit & 1);
    }
    return (path << (axisCount * (largestDepth - cell.depth))) << 8 | cell.depth;
}

} // namespace

Bounds boundsOf(const Region& region, const Bounds& root)
{
    const Point size = sizeOf(root) * std::ldexp(1.0, -region.depth);
    const Point index = widened(region.index);
    const Point min = root.min + Point{size.x * index.x, size.y * index.y, size.z * index.z};
    return {min, min + size};
}

std::vector<Region> innerRegions(std::span<const Region> regions)
{
    std::vector<Region> inner;
    std::ranges::remove_copy_if(regions, std::back_inserter(inner), &Region::leaf);
    return inner;
}

TreeChanges changesBetween(std::span<const Region> before, std::span<const Region> after)
{
    TreeChanges changes;
    std::ranges::set_difference(after, before, std::back_inserter(changes.splits), {}, orderOf, orderOf);
    std::ranges::set_difference(before, after, std::back_inserter(changes.merges), {}, orderOf, orderOf);
    return changes;
}

} // namespace gridtune
