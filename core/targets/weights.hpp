#pragma once

// Written by `tests/benchmarks/run calibrate`.

#include "core/targets/work.hpp"

// clang-format off
namespace gridtune::weights {

// Fitted to 433 timings, with a median error of 33%.
inline constexpr Weights points{{
    .newCells = 119,
    .placements = 4.88,
    .searches = 144,
    .visits = 2.76,
    .compared = 1.53,
    .walked = 22.5,
    .searched = 4.26,
}};

// Fitted to 437 timings, with a median error of 21%.
inline constexpr Weights classic{{
    .newCells = 49.2,
    .placements = 4.38,
    .visits = 2.93,
    .compared = 2.66,
    .walked = 2.24,
    .searched = 2.01,
}};

// Fitted to 386 timings, with a median error of 20%.
inline constexpr Weights enclosing{{
    .removals = 223,
    .newCells = 76.9,
    .placements = 4.07,
    .searches = 44.7,
    .visits = 3.35,
    .compared = 2.1,
    .searched = 2.52,
}};

// Fitted to 420 timings, with a median error of 27%.
inline constexpr Weights loose{{
    .insertions = 0.00108,
    .newCells = 94.6,
    .newEntries = 0.157,
    .placements = 4.13,
    .searches = 232,
    .visits = 2.92,
    .compared = 0.742,
    .walked = 25.4,
    .searched = 6.25,
}};

// Fitted to 286 timings, with a median error of 16%.
inline constexpr Weights quadtreeJs{{
    .newCells = 169,
    .placements = 20,
    .visits = 46.3,
    .scanned = 21,
    .copied = 7.42,
}};

// Fitted to 416 timings, with a median error of 15%.
inline constexpr Weights quadtreeTs{{
    .newCells = 280,
    .placements = 24.2,
    .visits = 46.1,
    .shapeTests = 23.3,
    .scanned = 20.1,
    .copied = 5.99,
    .walked = 10.2,
    .searched = 0.522,
    .joined = 29.7,
}};

// Fitted to 306 timings, with a median error of 30%.
inline constexpr Weights hash{{
    .insertions = 16.9,
    .newCells = 63.5,
    .searches = 79.2,
    .visits = 4,
    .compared = 1.59,
    .walked = 40.6,
    .searched = 1.54,
}};

// Fitted to 308 timings, with a median error of 23%.
inline constexpr Weights hashInJavaScript{{
    .insertions = 63.8,
    .newCells = 83,
    .searches = 82.9,
    .visits = 15.1,
    .compared = 5.53,
    .walked = 29.4,
}};

// Fitted to 20 timings, with a median error of 41%.
inline constexpr Weights scan{{
    .searches = 58.6,
    .compared = 1.43,
}};

// Fitted to 20 timings, with a median error of 31%.
inline constexpr Weights scanInJavaScript{{
    .compared = 4.58,
}};

} // namespace gridtune::weights
