#pragma once

// The loops of kernel.hpp in registers of 128 bits: SSE2 on x86-64, and NEON on AArch64.

#include "kernel.hpp"
#include "simd128.hpp"

#ifdef GRIDTUNE_SIMD128

namespace gridtune::detail::simd128 {

struct Kernel : PortableKernel {};

} // namespace gridtune::detail::simd128

#endif
