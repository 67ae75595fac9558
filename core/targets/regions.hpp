#pragma once

#include "core/scene/space.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace gridtune {

/// A cell of any target's tree. Lists of them have each cell before its children, x changing fastest.
struct Region {
    Vec<3, std::uint16_t> index; ///< Column, row and slice among the cells of this depth.
    std::uint8_t depth = 0;
    bool leaf = true;
    std::uint32_t objects = 0; ///< Stored in the cell itself.
    std::uint32_t count = 0;   ///< What the target compares with the cell limit.

    bool operator==(const Region&) const = default;
};

Bounds boundsOf(const Region& cell, const Bounds& root);

struct TreeChanges {
    std::vector<Region> splits; ///< Cells that have children now and had none.
    std::vector<Region> merges; ///< The reverse.
};

TreeChanges changesBetween(std::span<const Region> before, std::span<const Region> after);

} // namespace gridtune
