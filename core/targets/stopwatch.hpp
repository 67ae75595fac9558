#pragma once

#include <chrono>

namespace gridtune {

/// Runs `work`, adds the time that it takes to `milliseconds`, and returns what it returns.
template <class Function>
auto timed(double& milliseconds, const Function& work)
{
    const auto start = std::chrono::steady_clock::now();
    auto result = work();
    milliseconds +=
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    return result;
}

} // namespace gridtune
