// Runs the checks of grid_kernels_test.cpp without Qt, on the kernel that this build has.

#include "kernel_name.hpp"
#include "tests/core/kernel_trial.hpp"
#include "tests/core/search_trial.hpp"

#include <cstdio>

using namespace gridtune;

int main()
{
    const std::string failure =
        test::kernel_trial::KernelTrial<detail::BaselineKernel>().run() + test::runSearchTrials();
    std::printf("%s kernel: %s\n", test::kernelName(), failure.empty() ? "passed" : failure.c_str());
    return failure.empty() ? 0 : 1;
}
