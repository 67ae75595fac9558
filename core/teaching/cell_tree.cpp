#include "core/teaching/cell_tree.hpp"

#include "core/targets/tree_rules.hpp"

namespace gridtune {

CellTree::CellTree(std::vector<Region> cells, int dimensions)
    : m_cells(std::move(cells)), m_ends(m_cells.size()), m_childCount(1U << dimensions)
{
    // Backward, so that the ends of a cell's children are known before its own.
    for (auto cell = static_cast<CellIndex>(m_cells.size()); cell-- > 0;)
        m_ends[cell] = m_cells[cell].leaf ? cell + 1 : m_ends[child(cell, m_childCount - 1)];
}

CellIndex CellTree::child(CellIndex cell, unsigned number) const
{
    CellIndex found = cell + 1;
    for (unsigned before = 0; before < number; ++before)
        found = m_ends[found];
    return found;
}

std::vector<CellIndex> CellTree::children(CellIndex cell, unsigned mask) const
{
    std::vector<CellIndex> found;
    for (unsigned number = 0; number < m_childCount && !m_cells[cell].leaf; ++number) {
        if ((mask >> number & 1U) != 0)
            found.push_back(child(cell, number));
    }
    return found;
}

std::vector<CellIndex> CellTree::pathTo(const Region& wanted) const
{
    std::vector<CellIndex> path{0};
    for (std::uint8_t depth = 0; depth < wanted.depth && !m_cells[path.back()].leaf; ++depth)
        path.push_back(child(path.back(), childToward(wanted, depth) % m_childCount));
    return path;
}

Region finestCellAt(Point point, const Bounds& root)
{
    constexpr double columns = 1 << largestDepth;
    Region cell{.depth = largestDepth};
    for (int axis = 0; axis < dimensionsOf(root); ++axis) {
        const double column = (point[axis] - root.min[axis]) / sizeOf(root)[axis] * columns;
        cell.index[axis] = static_cast<std::int64_t>(std::clamp(column, 0.0, columns - 1));
    }
    return cell;
}

} // namespace gridtune
