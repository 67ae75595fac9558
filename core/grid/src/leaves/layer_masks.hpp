#pragma once

#include "core/grid/src/kernels/overlap_masks.hpp"
#include "core/grid/src/tree/tree.hpp"

namespace gridtune::detail {

/// Works out which columns of a block each row's layer collides with. A set of layers has a bit for each.
template <int Dim>
class LayerMasks {
public:
    enum class Colliding { None, Some, All };

    LayerMasks(const Tree<Dim>& tree, const LayerMatrix& matrix)
        : m_slots(tree.slotsById().data()),
          m_matrix(matrix),
          m_seen(tree.layersSeen()),
          m_matter(!tree.allCollide(matrix))
    {
    }

    /// False if every two objects are in colliding layers.
    bool matter() const { return m_matter; }
    Layer layerOf(Entry entry) const { return m_slots[entry.id()].layer; }

    /// Call it before the blocks that these rows are compared with.
    void setRows(std::span<const Entry> rows)
    {
        m_rowLayers = 0;
        for (const Entry row : rows)
            m_rowLayers |= 1U << layerOf(row);
        m_hitByAll = m_seen;
        m_hitBySome = 0;
        for (std::uint32_t rest = m_rowLayers; rest != 0; rest &= rest - 1) {
            m_hitByAll &= m_matrix.maskOf(std::countr_zero(rest));
            m_hitBySome |= m_matrix.maskOf(std::countr_zero(rest));
        }
    }

    /// Whether the rows collide with every layer, so that the columns need no look.
    bool rowsHitAll() const { return m_hitByAll == m_seen; }

    /// How many pairs of a row and one of these columns collide. `narrow` is needed only for some.
    Colliding setColumns(std::span<const Entry> columns)
    {
        std::array<std::uint32_t, blockSize> bits{};
        std::uint32_t present = 0;
        for (std::size_t column = 0; column < columns.size(); ++column) {
            bits[column] = 1U << layerOf(columns[column]);
            present |= bits[column];
        }
        if ((present & m_hitBySome) == 0)
            return Colliding::None;
        if ((present & ~m_hitByAll) == 0)
            return Colliding::All;
        for (std::uint32_t rest = m_rowLayers; rest != 0; rest &= rest - 1)
            m_columnsHitBy[std::countr_zero(rest)] = columnsIn(m_matrix.maskOf(std::countr_zero(rest)), bits);
        return Colliding::Some;
    }

    /// Clears the columns that each row does not collide with.
    void narrow(std::span<const Entry> rows, Mask* masks) const
    {
        for (const Entry row : rows)
            *masks++ &= m_columnsHitBy[layerOf(row)];
    }

private:
    static Mask columnsIn(std::uint32_t layers, const std::array<std::uint32_t, blockSize>& bits)
    {
        Mask mask = 0;
        GRIDTUNE_KEEP_LOOP
        for (std::size_t column = 0; column < blockSize; ++column)
            mask |= bitOf<Mask>[column] & (0U - static_cast<Mask>((bits[column] & layers) != 0));
        return mask;
    }

    const Slot* m_slots;
    const LayerMatrix& m_matrix;
    std::uint32_t m_seen;
    bool m_matter;

    std::uint32_t m_rowLayers = 0;
    std::uint32_t m_hitByAll = m_seen; ///< The layers that collide with every row.
    std::uint32_t m_hitBySome = m_seen;
    std::array<Mask, maxLayers> m_columnsHitBy{}; ///< By the layer of a row.
};

} // namespace gridtune::detail
