#pragma once

#include "core/scene/space.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace gridtune {

/// A cell of any structure. Those of depth 0 have the size of a `root` box, which is the cell at index 0, and
/// each level halves that. A tree has one region of depth 0, and lists each cell before its children, with x
/// changing fastest. A hash has only leaves of depth 0, on every side of the root, sorted by z, y and x.
struct Region {
    Vec<3, std::int64_t> index; ///< Column, row and slice among the cells of this depth.
    std::uint8_t depth = 0;
    bool leaf = true;
    std::uint32_t objects = 0; ///< Stored in the cell itself.
    std::uint32_t count = 0; ///< What a tree compares with its cell limit. Elsewhere, the same as `objects`.

    bool operator==(const Region&) const = default;
};

Bounds boundsOf(const Region& region, const Bounds& root);

struct TreeChanges {
    std::vector<Region> splits; ///< Cells that have children now and had none.
    std::vector<Region> merges; ///< The reverse.
};

/// The regions that have children, in their order.
std::vector<Region> innerRegions(std::span<const Region> regions);
/// Both lists are of inner regions.
TreeChanges changesBetween(std::span<const Region> before, std::span<const Region> after);

} // namespace gridtune
