#pragma once

#include "core/scene/space.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace gridtune {

/// A cell of any target's tree. Lists of them have each cell before its children, x changing fastest.
struct TreeCell {
    Vec<3, std::uint16_t> index; ///< Column, row and slice among the cells of this depth.
    std::uint8_t depth = 0;
    bool leaf = true;
    std::uint32_t objects = 0; ///< Stored in the cell itself.
    std::uint32_t count = 0;   ///< What the target compares with the cell limit.

    bool operator==(const TreeCell&) const = default;
};

Bounds boundsOf(const TreeCell& cell, const Bounds& root);

struct TreeChanges {
    std::vector<TreeCell> splits; ///< Cells that have children now and had none.
    std::vector<TreeCell> merges; ///< The reverse.
};

TreeChanges changesBetween(std::span<const TreeCell> before, std::span<const TreeCell> after);

} // namespace gridtune
