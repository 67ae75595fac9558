#pragma once

// Written by `tests/benchmarks/run calibrate`.

#include "core/targets/work.hpp"

// clang-format off
namespace gridtune::weights {

// Fitted to 414 timings, with a median error of 8%.
inline constexpr Weights points{{
    .insertions = 1.24,
    .newCells = 113,
    .newEntries = 3.58,
    .placements = 5.55,
    .searches = 106,
    .visits = 10.2,
    .compared = 3.24,
    .walked = 22.2,
    .searched = 2.7,
}};

// Fitted to 420 timings, with a median error of 9%.
inline constexpr Weights classic{{
    .insertions = 1.87,
    .newCells = 50.6,
    .lateCells = 0.455,
    .newEntries = 2.49,
    .placements = 8.15,
    .visits = 6.19,
    .compared = 4.55,
    .walked = 3.53,
    .searched = 1.96,
}};

// Fitted to 375 timings, with a median error of 9%.
inline constexpr Weights enclosing{{
    .insertions = 0.627,
    .removals = 4.57,
    .newCells = 62.9,
    .newEntries = 1.6,
    .placements = 6.47,
    .visits = 5.87,
    .compared = 3.2,
    .searched = 2.56,
}};

// Fitted to 419 timings, with a median error of 6%.
inline constexpr Weights loose{{
    .insertions = 0.841,
    .newCells = 77.7,
    .newEntries = 4.35,
    .placements = 8.22,
    .searches = 205,
    .visits = 13.4,
    .compared = 2.12,
    .walked = 15.4,
    .searched = 2.18,
}};

// Fitted to 283 timings, with a median error of 7%.
inline constexpr Weights quadtreeJs{{
    .newCells = 59.2,
    .lateCells = 336,
    .newEntries = 19.3,
    .placements = 34.6,
    .visits = 76,
    .scanned = 32.9,
    .copied = 3,
}};

// Fitted to 415 timings, with a median error of 7%.
inline constexpr Weights quadtreeTs{{
    .insertions = 14.2,
    .newCells = 122,
    .lateCells = 463,
    .placements = 35,
    .visits = 93.1,
    .shapeTests = 30,
    .scanned = 31.7,
    .copied = 1.41,
    .walked = 12.2,
    .searched = 0.801,
    .joined = 32.9,
    .joins = 113,
}};

// Fitted to 334 timings, with a median error of 8%.
inline constexpr Weights hash{{
    .removals = 26.3,
    .newCells = 108,
    .newEntries = 19.2,
    .searches = 97,
    .visits = 11.4,
    .compared = 4.27,
    .walked = 76.6,
    .searched = 2.67,
}};

// Fitted to 324 timings, with a median error of 6%.
inline constexpr Weights hashInJavaScript{{
    .insertions = 38.3,
    .newCells = 92.9,
    .newEntries = 12,
    .searches = 70.1,
    .visits = 23,
    .compared = 8.69,
    .walked = 95,
}};

// Fitted to 20 timings, with a median error of 48%.
inline constexpr Weights scan{{
    .compared = 1.73,
}};

// Fitted to 20 timings, with a median error of 28%.
inline constexpr Weights scanInJavaScript{{
    .compared = 4.42,
}};

} // namespace gridtune::weights
