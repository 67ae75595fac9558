#pragma once

// What is in one cell of the grid, and the work that the library's search would do there.

#include "core/grid/src/lattice.hpp"
#include "core/targets/grid_frame.hpp"
#include "core/targets/work.hpp"

namespace gridtune {

/// An object that touches a cell now, or did in the frame before, or both.
template <int Dim>
struct CellObject {
    detail::Span<Dim> now;
    detail::Span<Dim> before;
    std::uint8_t layer = 0;
    bool isIn = false;
    bool wasIn = false;
    bool isStill = false; ///< Whether the grid remembers its pairs with other still objects.
};

template <int Dim>
struct CellQuery {
    detail::Span<Dim> span;
    std::uint8_t layer = 0;
    bool descends = true; ///< Whether it goes down the tree. Otherwise a table answers it.
};

template <int Dim>
struct CellContents {
    std::vector<CellObject<Dim>> objects;
    std::vector<CellQuery<Dim>> queries;
};

/// What one cell adds to the work of the trees that have it.
struct CellShare {
    Work always;
    Work asLeaf;
    int count = 0;
    int countBefore = 0;
};

template <int Dim, class Scalar>
CellContents<Dim> rootContents(GridType<Dim, Scalar> type, const GridFrame& frame, const GridFrame* before);

template <int Dim>
CellShare shareOf(const CellContents<Dim>& contents, const detail::Place<Dim>& place,
                  const LayerMatrix& layers);

} // namespace gridtune
