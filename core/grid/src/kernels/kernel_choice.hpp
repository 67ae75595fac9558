#pragma once

#include "kernel.hpp"
#include "kernel_avx2.hpp"
#include "kernel_simd128.hpp"

namespace gridtune::detail {

/// The fastest kernel that needs no check of the processor.
#ifdef GRIDTUNE_SIMD128
using BaselineKernel = simd128::Kernel;
#else
using BaselineKernel = PortableKernel;
#endif

/// Calls a function with the fastest kernel that this processor runs.
class KernelChoice {
public:
    template <class Work>
    auto operator()(const Work& work) const
    {
#ifdef GRIDTUNE_AVX2
        if (m_hasAvx2)
            return work(avx2::Kernel());
#endif
        return work(BaselineKernel());
    }

private:
#ifdef GRIDTUNE_AVX2
    bool m_hasAvx2 = avx2::Kernel::isSupported();
#endif
};

} // namespace gridtune::detail
