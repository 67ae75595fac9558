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
/// With the default limit, and nothing to tune.
Entrant<2> untunedGrid(int maxDepth = Settings<2, float>().maxDepth);
/// The same, through the call that also gives the pairs that began and ended.
Entrant<2> contactGrid();
/// The same, from a second copy of the library that has no AVX2 kernel.
[[gnu::visibility("default")]] Entrant<2> gridWithoutAvx2();

Entrant<2> box2dTree(Coherence coherence);
Entrant<2> chipmunkHash();
template <int Dim>
Entrant<Dim> bulletTree(Coherence coherence);
template <int Dim>
Entrant<Dim> boostRtree();
template <int Dim>
Entrant<Dim> cgalBoxes();

/// Not a peer, but a mark of what code that is written for the standard workloads can do.
template <int Dim>
Entrant<Dim> uniformGrid();

/// Those that work in `Dim` dimensions.
template <int Dim>
std::vector<Entrant<Dim>> peers(Coherence coherence = Coherence::High)
{
    if constexpr (Dim == 2)
        return {box2dTree(coherence), bulletTree<2>(coherence), chipmunkHash(), boostRtree<2>(),
                cgalBoxes<2>()};
    else
        return {bulletTree<3>(coherence), boostRtree<3>(), cgalBoxes<3>()};
}

} // namespace gridtune::benchmark
