#pragma once

// Written by `tests/benchmarks/run calibrate`.

#include "core/targets/work.hpp"

// clang-format off
namespace gridtune::weights {
inline constexpr Weights points{{.insertions = 10, .newCells = 40, .placements = 6, .searches=10, .visits = 9, .compared = 3, .walked=6, .searched=1}};
inline constexpr Weights classic = points, enclosing = points, loose = points;
inline constexpr Weights hash{{.insertions = 10, .newCells = 60, .newEntries = 20, .searches=10, .visits = 15, .compared = 3, .walked=20, .searched=1}};
inline constexpr Weights scan{{.searches=10, .compared=2}};
inline constexpr Weights hashInJavaScript{{.insertions = 10, .newCells = 90, .newEntries = 40, .searches=10, .visits = 30, .compared = 8, .walked=40, .searched=1}};
inline constexpr Weights scanInJavaScript{{.searches=10, .compared=5}};
inline constexpr Weights quadtreeJs{{.newCells = 572, .newEntries=8, .placements = 58.5, .visits = 109, .scanned = 40.8, .copied = 6.43, .compared = 4.99}};
inline constexpr Weights quadtreeTs{{.newCells = 703, .placements = 71.1, .visits = 76.9, .shapeTests=40, .scanned = 16.2, .copied = 7.63, .compared = 26.5, .walked=20, .searched=.6, .joined=30, .joins=100}};
} // namespace gridtune::weights
