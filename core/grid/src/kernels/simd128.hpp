#pragma once

// Operations on a register of 128 bits, with the same names and results on each instruction set.
// `GRIDTUNE_SIMD128` is defined, as the name of that set, where there is one.
//
// `Ints` holds 16, 8 or 4 lanes, and an operation's name ends in the bits of the lanes that it takes: `U` or
// `S` before them says whether they are unsigned or signed. `Floats` holds 4 lanes and `Doubles` 2. A
// comparison gives a condition: all bits set in each lane where it holds, and none elsewhere. Lane 0 is the
// first in memory, and bit 0 of a mask. No address need be aligned.

#ifdef __GNUC__
/// Before a function that is slow unless all that it calls is inlined.
#define GRIDTUNE_FLATTEN __attribute__((flatten))
#else
#define GRIDTUNE_FLATTEN
#endif

#ifndef GRIDTUNE_NO_SIMD
#include "simd128_neon.hpp"
#include "simd128_sse2.hpp"
#endif
