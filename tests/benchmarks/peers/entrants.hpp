#pragma once

#include "tests/benchmarks/peers/contender.hpp"

namespace gridtune::benchmark {

// Each has a source file of its own, which alone includes that library's headers.

inline constexpr std::string_view gridtuneName = "gridtune";
inline constexpr std::string_view uniformGridName = "Uniform grid";

inline bool isPeer(std::string_view name)
{
    return name != gridtuneName && name != uniformGridName;
}

template <int Dim, class Scalar>
Entrant<Dim, Scalar> gridtuneGrid();

Entrant<2> box2dTree();
Entrant<2> chipmunkHash();
template <int Dim>
Entrant<Dim> bulletTree();
template <int Dim>
Entrant<Dim> boostRtree();
template <int Dim>
Entrant<Dim> cgalBoxes();

/// Not a peer, but a mark of what code that is written for these very workloads can do.
template <int Dim>
Entrant<Dim> uniformGrid();

/// Those that work in `Dim` dimensions: the peers, and then the uniform grid.
template <int Dim>
std::vector<Entrant<Dim>> rivals()
{
    if constexpr (Dim == 2)
        return {box2dTree(),     bulletTree<2>(), chipmunkHash(),
                boostRtree<2>(), cgalBoxes<2>(),  uniformGrid<2>()};
    else
        return {bulletTree<3>(), boostRtree<3>(), cgalBoxes<3>(), uniformGrid<3>()};
}

} // namespace gridtune::benchmark
