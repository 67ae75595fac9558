#pragma once

#include "lattice.hpp"

#include <span>

namespace gridtune::detail {

/// The cells at or below which one may have to split or merge. The root stands for all, if there are many.
template <int Dim>
class UnsettledCells {
public:
    std::span<const Place<Dim>> cells() const { return {m_cells.data(), m_count}; }

    void add(const Place<Dim>& cell)
    {
        if (m_count == m_cells.size() || cell.depth == 0)
            addAll();
        else if (m_count == 0 || m_cells[0].depth > 0)
            m_cells[m_count++] = cell;
    }

    void addAll()
    {
        m_cells[0] = {};
        m_count = 1;
    }

    void clear() { m_count = 0; }

private:
    std::array<Place<Dim>, 32> m_cells{};
    std::size_t m_count = 0;
};

} // namespace gridtune::detail
