#pragma once

#include "tests/benchmarks/peers/contender.hpp"

namespace gridtune::benchmark {

// Each has a source file of its own, which alone includes that library's headers.

inline constexpr std::string_view gridtuneName = "gridtune";
inline constexpr std::string_view uniformGridName = "Uniform grid";

/// The depths to try grow with the cast, so that a choice among them carries over to a larger one.
template <int Dim, class Scalar>
Entrant<Dim, Scalar> gridtuneGrid(const Cast& cast);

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

} // namespace gridtune::benchmark
