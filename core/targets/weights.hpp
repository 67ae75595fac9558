#pragma once

// Written by `tests/benchmarks/run calibrate`.

#include "core/targets/work.hpp"

// clang-format off
namespace gridtune::weights {

// Fitted to 377 timings, with a median error of 11%.
inline constexpr Weights points{{
    .insertions = 2.51,
    .newCells = 72.3,
    .newEntries = 2.53,
    .placements = 3.1,
    .searches = 104,
    .visits = 3.84,
    .compared = 1.18,
    .walked = 25.5,
    .searched = 3.15,
}};

// Fitted to 382 timings, with a median error of 10%.
inline constexpr Weights classic{{
    .insertions = 1.91,
    .newCells = 42,
    .newEntries = 3.53,
    .placements = 5.55,
    .searches = 29.4,
    .visits = 0.287,
    .compared = 2.5,
    .walked = 0.68,
    .searched = 1.33,
}};

// Fitted to 339 timings, with a median error of 8%.
inline constexpr Weights enclosing{{
    .insertions = 4.8,
    .removals = 277,
    .newCells = 66.3,
    .newEntries = 2.91,
    .placements = 4.74,
    .searches = 62.8,
    .visits = 3.79,
    .compared = 2.22,
    .searched = 2.63,
}};

// Fitted to 369 timings, with a median error of 8%.
inline constexpr Weights loose{{
    .insertions = 1.32,
    .newCells = 73.7,
    .newEntries = 5.5,
    .placements = 3.28,
    .searches = 195,
    .visits = 2.86,
    .compared = 0.96,
    .walked = 30.4,
    .searched = 2.17,
}};

// Fitted to 278 timings, with a median error of 8%.
inline constexpr Weights quadtreeJs{{
    .insertions = 10.3,
    .newCells = 250,
    .placements = 22.3,
    .visits = 45.1,
    .scanned = 26.1,
    .copied = 2.6,
}};

// Fitted to 405 timings, with a median error of 9%.
inline constexpr Weights quadtreeTs{{
    .insertions = 23.4,
    .removals = 479,
    .newCells = 304,
    .placements = 30,
    .visits = 59.9,
    .shapeTests = 22.1,
    .scanned = 26.6,
    .copied = 0.355,
    .walked = 9.78,
    .searched = 0.677,
    .joined = 26,
    .joins = 97.9,
}};

// Fitted to 349 timings, with a median error of 10%.
inline constexpr Weights hash{{
    .removals = 15.7,
    .newCells = 60.6,
    .newEntries = 15.1,
    .searches = 81.1,
    .visits = 3.04,
    .compared = 2.31,
    .walked = 59.8,
    .searched = 2.57,
}};

// Fitted to 344 timings, with a median error of 7%.
inline constexpr Weights hashInJavaScript{{
    .insertions = 42.1,
    .newCells = 82,
    .newEntries = 5.45,
    .searches = 24.8,
    .visits = 29.5,
    .compared = 7.04,
    .walked = 146,
    .searched = 1.87,
}};

// Fitted to 20 timings, with a median error of 37%.
inline constexpr Weights scan{{
    .compared = 1.96,
}};

// Fitted to 20 timings, with a median error of 16%.
inline constexpr Weights scanInJavaScript{{
    .compared = 4.76,
}};

} // namespace gridtune::weights
