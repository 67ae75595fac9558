#pragma once

// Written by `tests/benchmarks/run calibrate`.

#include "core/targets/work.hpp"

// clang-format off
namespace gridtune::weights {

// Fitted to 380 timings, with a median error of 4%.
inline constexpr Weights gridtune{{
    .objects = 1.04,
    .askers = 8.46,
    .cells = 16,
    .entries = 6.69,
    .placements = 93.4,
    .splits = 2.95e+03,
    .visits = 3.38,
    .scanned = 0.0425,
    .moved = 3.29,
    .compared = 0.0538,
}};

// Fitted to 347 timings, with a median error of 5%.
inline constexpr Weights classic{{
    .objects = 68,
    .askers = 25.2,
    .cells = 14.7,
    .entries = 40.1,
    .visits = 8.98,
    .compared = 5.65,
}, 5.65};

// Fitted to 228 timings, with a median error of 2%.
inline constexpr Weights enclosing{{
    .objects = 74.6,
    .askers = 4.1,
    .placements = 6.66,
    .visits = 17.4,
    .compared = 3.95,
}, 3.95};

// Fitted to 269 timings, with a median error of 3%.
inline constexpr Weights loose{{
    .objects = 138,
    .askers = 17.9,
    .cells = 32,
    .entries = 153,
    .visits = 19.7,
    .compared = 3.79,
}, 3.79};

// Fitted to 327 timings, with a median error of 9%.
inline constexpr Weights quadtreeJs{{
    .cells = 572,
    .placements = 58.5,
    .visits = 109,
    .scanned = 40.8,
    .moved = 6.43,
    .compared = 4.99,
}, 6.15};

// Fitted to 327 timings, with a median error of 9%.
inline constexpr Weights quadtreeTs{{
    .cells = 703,
    .placements = 71.1,
    .visits = 76.9,
    .scanned = 16.2,
    .moved = 7.63,
    .compared = 26.5,
}, 5.07};

} // namespace gridtune::weights
