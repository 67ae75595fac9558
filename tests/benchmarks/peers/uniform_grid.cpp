#include "tests/benchmarks/peers/entrants.hpp"
#include "tests/benchmarks/peers/rebuilder.hpp"

#include <algorithm>
#include <numeric>

namespace gridtune::benchmark {
namespace {

template <int Dim>
struct Item {
    Box<Dim, float> box;
    Id id = 0;
};

/// Sorts the boxes by the cell of their lowest corner, with x changing fastest. Each is stored once, and
/// the candidates in a row of cells lie side by side.
template <int Dim>
class Cells {
public:
    Cells(float worldSide, float cellSide)
        : m_scale(1 / cellSide), m_perAxis(static_cast<int>(worldSide * m_scale) + 1)
    {
    }

    std::span<const Item<Dim>> items() const { return m_items; }

    void rebuild(std::span<const Item<Dim>> items)
    {
        m_items.resize(items.size());
        if (items.empty())
            return;
        m_starts.assign(rowStart(0, Dim == 3 ? m_perAxis : 0) + (Dim == 3 ? 0 : rowStart(m_perAxis, 0)) + 1,
                        0);
        m_cellOfItem.resize(items.size());
        float longest = 0;
        for (std::size_t index = 0; index < items.size(); ++index) {
            const auto& [min, max] = items[index].box;
            const Cell cell = cellOf(min);
            m_cellOfItem[index] = rowStart(cell.y, cell.z) + cell.x;
            ++m_starts[m_cellOfItem[index]];
            for (int axis = 0; axis < Dim; ++axis)
                longest = std::max(longest, max[axis] - min[axis]);
        }
        m_reach = longest * 1.01F; // More than any rounding.
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        for (std::size_t index = 0; index < items.size(); ++index)
            m_items[--m_starts[m_cellOfItem[index]]] = items[index];
    }

    void findPairs(PairWriter& writer) const
    {
        for (Id index = 0; index < m_items.size(); ++index)
            query(m_items[index], index + 1, writer);
    }

    void queryAll(std::span<const Item<Dim>> items, PairWriter& writer) const
    {
        if (m_items.empty())
            return;
        for (const Item<Dim>& item : items)
            query(item, 0, writer);
    }

private:
    using Cell = Vec<3, int>;

    Cell cellOf(const Vec<Dim, float>& point, float offset = 0) const
    {
        Cell cell;
        for (int axis = 0; axis < Dim; ++axis)
            cell[axis] = std::clamp(static_cast<int>((point[axis] + offset) * m_scale), 0, m_perAxis - 1);
        return cell;
    }

    Id rowStart(int y, int z) const { return (z * m_perAxis + y) * m_perAxis; }

    /// Leaves out the items before `first`.
    void query(const Item<Dim> item, Id first, PairWriter& writer) const
    {
        const Cell low = cellOf(item.box.min, -m_reach);
        const Cell high = cellOf(item.box.max);
        const std::span items(m_items);
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                const Id end = m_starts[rowStart(y, z) + high.x + 1];
                for (Id index = std::max(first, m_starts[rowStart(y, z) + low.x]); index < end; ++index)
                    writer.add({item.id, items[index].id}, meet(item.box, items[index].box));
            }
        }
    }

    float m_scale;
    int m_perAxis;
    float m_reach = 0; ///< How far below a box the lowest corner of one that meets it can lie.
    std::vector<Item<Dim>> m_items;
    std::vector<Id> m_starts; ///< Of each cell's items, and then the end.
    std::vector<Id> m_cellOfItem;
};

/// The few giants get coarser cells of their own, or every search would have to reach as far as they do.
template <int Dim>
class UniformGrid {
public:
    UniformGrid(const Cast& cast, const Tuning& tuning)
        : m_small(cast.side, tuning[0]), m_giants(cast.side, 32)
    {
    }

    void rebuild(const Group<Dim>& group)
    {
        gather(group);
        const auto giants = std::ranges::partition(
            m_gathered, [](const Item<Dim>& item) { return item.box.max.x - item.box.min.x < 8; });
        m_small.rebuild({m_gathered.begin(), giants.begin()});
        m_giants.rebuild(giants);
    }

    void findPairs(PairWriter& writer) const
    {
        m_small.findPairs(writer);
        m_giants.findPairs(writer);
        m_small.queryAll(m_giants.items(), writer);
    }

    void queryAll(const Group<Dim>& group, PairWriter& writer)
    {
        gather(group);
        m_small.queryAll(m_gathered, writer);
        m_giants.queryAll(m_gathered, writer);
    }

private:
    void gather(const Group<Dim>& group)
    {
        m_gathered.resize(group.size());
        for (Id id = group.first; id < group.end; ++id)
            m_gathered[id - group.first] = {group.boxes[id], id};
    }

    Cells<Dim> m_small;
    Cells<Dim> m_giants;
    std::vector<Item<Dim>> m_gathered;
};

} // namespace

template <int Dim>
Entrant<Dim> uniformGrid()
{
    return {uniformGridName,
            History::None,
            {{"cell", {3, 1.5, 2, 4, 6, 8}}},
            start<Rebuilder<Dim, UniformGrid<Dim>>>};
}

template Entrant<2> uniformGrid();
template Entrant<3> uniformGrid();

} // namespace gridtune::benchmark
