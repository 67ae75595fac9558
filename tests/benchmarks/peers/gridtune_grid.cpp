#include "tests/benchmarks/peers/gridtune_grid.hpp"

#include <algorithm>

namespace gridtune::benchmark {
namespace {

/// `offset` from the depth that has a cell for each object.
template <int Dim>
float depthFor(float offset, const Cast& cast)
{
    return std::max(std::ceil(std::log2(static_cast<float>(cast.stored)) / Dim) + offset, 1.0F);
}

} // namespace

template <int Dim, class Scalar>
Entrant<Dim, Scalar> gridtuneGrid()
{
    return {gridtuneName,
            History::Tree,
            {{"limit", {128, 16, 32, 64, 256, 512, 1024}}, {"depth", {2, 0, -1, -2, -3, -4}, depthFor<Dim>}},
            start<GridtuneGrid<Dim, Scalar>>,
            100'000};
}

template Entrant<2, float> gridtuneGrid();
template Entrant<3, float> gridtuneGrid();
template Entrant<2, Fixed> gridtuneGrid();

Entrant<2> untunedGrid(int maxDepth)
{
    return gridAtDepth(maxDepth);
}

Entrant<2> contactGrid()
{
    return gridAtDepth<true>();
}

} // namespace gridtune::benchmark
