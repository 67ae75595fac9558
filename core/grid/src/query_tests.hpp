#pragma once

#include <gridtune/grid.hpp>

namespace gridtune::detail {

/// A count that only the tuner needs, and that so stays out of a grid's interface.
template <int Dim, class Scalar>
struct QueryTests {
    /// The comparisons that `queryAll` stands for: the colliding entries of each leaf that a box touches.
    static std::uint64_t count(const Grid<Dim, Scalar>& grid, std::span<const Box<Dim, Scalar>> boxes,
                               Layer layer);
};

} // namespace gridtune::detail
