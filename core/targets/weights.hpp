#pragma once

// Written by `tests/benchmarks/run calibrate`.

#include "core/targets/work.hpp"

// clang-format off
namespace gridtune::weights {

// Fitted to 345 timings, with a median error of 15%.
inline constexpr Weights gridtune{{
    .objects = 31.8,
    .askers = 51.2,
    .cells = 27.6,
    .entries = 6.82,
    .placements = 95,
    .splits = 1.98e+03,
    .visits = 8.88,
    .scanned = 4.13,
    .compared = 0.364,
}};

// Fitted to 368 timings, with a median error of 16%.
inline constexpr Weights classic{{
    .placements = 10.4,
    .visits = 17,
    .compared = 6.21,
}};

// Fitted to 264 timings, with a median error of 11%.
inline constexpr Weights enclosing{{
    .askers = 47.1,
    .placements = 51.2,
    .visits = 7.48,
    .compared = 3.5,
}};

// Fitted to 301 timings, with a median error of 7%.
inline constexpr Weights loose{{
    .objects = 44.4,
    .askers = 5.95,
    .entries = 52.7,
    .placements = 34.2,
    .visits = 21,
    .compared = 4.26,
}};

// Fitted to 368 timings, with a median error of 19%.
inline constexpr Weights quadtreeJs{{
    .cells = 558,
    .placements = 51.5,
    .visits = 88.4,
    .moved = 12.9,
    .compared = 33.3,
}, 7.36};

// Fitted to 368 timings, with a median error of 22%.
inline constexpr Weights quadtreeTs{{
    .cells = 248,
    .placements = 92.6,
    .visits = 82.8,
    .scanned = 43.8,
    .moved = 6.48,
}, 6.14};

} // namespace gridtune::weights
