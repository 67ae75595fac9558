#pragma once

#include "core/targets/regions.hpp"

namespace gridtune {

/// A cell's place in a `CellTree`. The root's is 0.
using CellIndex = std::uint32_t;

/// A target's list of cells, made fit to walk. Those of a hash are all leaves, with no root above them.
class CellTree {
public:
    CellTree(std::vector<Region> cells, int dimensions);

    const std::vector<Region>& cells() const { return m_cells; }
    const Region& operator[](CellIndex cell) const { return m_cells[cell]; }
    unsigned childCount() const { return m_childCount; }
    /// The cell must not be a leaf.
    CellIndex child(CellIndex cell, unsigned number) const;
    /// Those whose bit is set in `mask`. A leaf has none.
    std::vector<CellIndex> children(CellIndex cell, unsigned mask = ~0U) const;
    /// The first cell in the list that is not in this one.
    CellIndex endOf(CellIndex cell) const { return m_ends[cell]; }
    /// In a tree: from the root to the cell with that depth and index, or to the leaf that covers its place.
    std::vector<CellIndex> pathTo(const Region& wanted) const;

private:
    std::vector<Region> m_cells;
    std::vector<CellIndex> m_ends;
    unsigned m_childCount;
};

/// A tree's cell of the greatest possible depth that holds `point`, or is nearest to it.
Region finestCellAt(Point point, const Bounds& root);

} // namespace gridtune
