#pragma once

#include "tests/benchmarks/peers/pair_writer.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace gridtune::benchmark {

/// A flat grid that sorts boxes by the cell of their lowest corner, with x changing fastest. Each is stored
/// once, and the candidates in a row of cells lie side by side, to be tested a block at a time.
template <int Dim>
class SortedCells {
public:
    struct Item {
        Box<Dim, float> box;
        Id id = 0;
    };

    SortedCells(float worldSide, float cellSide)
        : m_scale(1 / cellSide), m_perAxis(static_cast<int>(worldSide * m_scale) + 1)
    {
    }

    void rebuild(std::span<const Item> items)
    {
        m_count = static_cast<Id>(items.size());
        if (items.empty())
            return;
        countByCell(items);
        // A block may start at the very end.
        m_ids.resize(m_count + blockSize);
        for (int axis = 0; axis < Dim; ++axis) {
            m_mins[axis].resize(m_ids.size());
            m_maxes[axis].resize(m_ids.size());
        }
        for (Id index = 0; index < m_count; ++index)
            store(items[index], --m_starts[m_cellOfItem[index]]);
    }

    /// Each item looks only at those after it.
    void findPairs(PairWriter& writer) const
    {
        Matches matches(m_ids, writer);
        for (Id index = 0; index < m_count; ++index) {
            const Item item = itemAt(index);
            scanRows(item, cellOf(item.box.min), index + 1, matches);
        }
        matches.flush();
    }

    void queryAll(std::span<const Item> items, PairWriter& writer) const
    {
        if (m_count == 0)
            return;
        Matches matches(m_ids, writer);
        for (const Item& item : items)
            scanRows(item, cellOf(item.box.min, -m_reach), 0, matches);
        matches.flush();
    }

private:
    using Cell = Vec<3, int>;
    static constexpr Id blockSize = 8;

    /// Turns masks into pairs in batches: a bit from each mask, then from those that have more, and so on.
    /// A loop over one mask's bits would end unpredictably.
    class Matches {
    public:
        struct Block {
            Id id;
            Id first;
            unsigned mask; ///< Bit n is set if `id` meets the item at `first + n`.
        };

        Matches(std::span<const Id> ids, PairWriter& writer) : m_ids(ids), m_writer(writer) {}

        void add(Block block)
        {
            keepUnlessEmpty(block);
            if (m_pending == m_blocks.size())
                flush();
        }

        void flush()
        {
            while (m_pending > 0) {
                for (const auto [id, first, mask] : takePending()) {
                    m_writer.add({id, m_ids[first + std::countr_zero(mask)]});
                    keepUnlessEmpty({id, first, mask & (mask - 1)});
                }
            }
        }

    private:
        std::span<const Block> takePending() { return {m_blocks.data(), std::exchange(m_pending, 0)}; }

        void keepUnlessEmpty(Block block)
        {
            m_blocks[m_pending] = block;
            m_pending += static_cast<std::size_t>(block.mask != 0);
        }

        std::span<const Id> m_ids;
        PairWriter& m_writer;
        std::array<Block, 256> m_blocks{};
        std::size_t m_pending = 0;
    };

    Cell cellOf(const Vec<Dim, float>& point, float offset = 0) const
    {
        Cell cell;
        for (int axis = 0; axis < Dim; ++axis)
            cell[axis] = std::clamp(static_cast<int>((point[axis] + offset) * m_scale), 0, m_perAxis - 1);
        return cell;
    }

    Id indexOf(Cell cell) const { return (cell.z * m_perAxis + cell.y) * m_perAxis + cell.x; }

    /// Leaves the end of each cell's items in `m_starts`.
    void countByCell(std::span<const Item> items)
    {
        m_starts.assign(indexOf(Dim == 3 ? Cell{0, 0, m_perAxis} : Cell{0, m_perAxis, 0}) + 1, 0);
        m_cellOfItem.resize(m_count);
        Vec<Dim, float> longest;
        for (Id index = 0; index < m_count; ++index) {
            const auto& [min, max] = items[index].box;
            m_cellOfItem[index] = indexOf(cellOf(min));
            ++m_starts[m_cellOfItem[index]];
            for (int axis = 0; axis < Dim; ++axis)
                longest[axis] = std::max(longest[axis], max[axis] - min[axis]);
        }
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        m_reach = 1.01F * std::max({longest[0], longest[1], longest[Dim - 1]}); // 1% covers any rounding.
    }

    void store(const Item& item, Id index)
    {
        m_ids[index] = item.id;
        for (int axis = 0; axis < Dim; ++axis) {
            m_mins[axis][index] = item.box.min[axis];
            m_maxes[axis][index] = item.box.max[axis];
        }
    }

    Item itemAt(Id index) const
    {
        Item item{.id = m_ids[index]};
        for (int axis = 0; axis < Dim; ++axis) {
            item.box.min[axis] = m_mins[axis][index];
            item.box.max[axis] = m_maxes[axis][index];
        }
        return item;
    }

    /// Leaves out the rows before that of `from`, and the items before `first`.
    void scanRows(const Item& item, Cell from, Id first, Matches& matches) const
    {
        const Cell low = cellOf(item.box.min, -m_reach);
        Cell high = cellOf(item.box.max);
        // A second row that is not needed costs less than a wrong guess at how many there are.
        high.y = std::max(high.y, std::min(from.y + 1, m_perAxis - 1));
        for (int z = from.z; z <= high.z; ++z) {
            for (int y = z == from.z ? from.y : low.y; y <= high.y; ++y) {
                scan(item, std::max(first, m_starts[indexOf({low.x, y, z})]),
                     m_starts[indexOf({high.x, y, z}) + 1], matches);
            }
        }
    }

    /// Tests a block even if the range is empty, which spares a branch.
    void scan(const Item& item, Id first, Id end, Matches& matches) const
    {
        for (; end - first > blockSize; first += blockSize)
            matches.add({item.id, first, maskOf(item.box, first)});
        matches.add({item.id, first, maskOf(item.box, first) & ((1U << (end - first)) - 1)});
    }

    unsigned maskOf(const Box<Dim, float>& box, std::size_t first) const
    {
        static constexpr std::array<unsigned, blockSize> bits{1, 2, 4, 8, 16, 32, 64, 128};
        unsigned mask = 0;
#pragma GCC unroll 1 // Unrolled first, it would not be vectorised.
        for (std::size_t lane = 0; lane < blockSize; ++lane) {
            unsigned bit = bits[lane];
            for (int axis = 0; axis < Dim; ++axis) {
                bit &= -static_cast<unsigned>(m_mins[axis][first + lane] <= box.max[axis]);
                bit &= -static_cast<unsigned>(m_maxes[axis][first + lane] >= box.min[axis]);
            }
            mask |= bit;
        }
        return mask;
    }

    float m_scale;
    int m_perAxis;
    Id m_count = 0;
    float m_reach = 0;        ///< How far below a box the lowest corner of one that meets it can lie.
    std::vector<Id> m_starts; ///< Of each cell's items, and then the end.
    std::vector<Id> m_cellOfItem;
    std::vector<Id> m_ids;
    std::array<std::vector<float>, Dim> m_mins;
    std::array<std::vector<float>, Dim> m_maxes;
};

} // namespace gridtune::benchmark
