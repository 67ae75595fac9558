#include "tests/benchmarks/peers/gridtune_grid.hpp"

namespace gridtune::benchmark {

Entrant<2> gridWithoutAvx2()
{
    return gridAtDepth();
}

} // namespace gridtune::benchmark
