#pragma once

#include "core/grid/src/kernels/kernel_choice.hpp"

namespace gridtune::test {

/// The kernel that a grid uses on this processor, if it was compiled with the same flags.
inline const char* kernelName()
{
    return detail::KernelChoice()([]<class Kernel>(Kernel) -> const char* {
#ifdef GRIDTUNE_SIMD128
        return std::same_as<Kernel, detail::simd128::Kernel> ? GRIDTUNE_SIMD128 : "AVX2";
#else
        return "standard";
#endif
    });
}

} // namespace gridtune::test
