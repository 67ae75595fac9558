#pragma once

#include <algorithm>
#include <chrono>
#include <ctime>

namespace gridtune {

/// How long the calling thread has had a core. Windows counts that in steps of 16 ms, which is too coarse, so
/// there this is the time that has passed.
inline std::chrono::nanoseconds threadTime()
{
#ifdef _WIN32
    return std::chrono::steady_clock::now().time_since_epoch();
#else
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
#endif
}

/// Runs `work`, adds the time that it takes to `milliseconds`, and returns what it returns.
///
/// Time in which another thread had the core does not count. The clock that knows this is slow to read,
/// so it is read on the outside, and short work is timed by the quick one.
template <class Function>
auto timed(double& milliseconds, const Function& work)
{
    using Milliseconds = std::chrono::duration<double, std::milli>;
    const auto threadStart = threadTime();
    const auto start = std::chrono::steady_clock::now();
    auto result = work();
    const Milliseconds passed = std::chrono::steady_clock::now() - start;
    milliseconds += std::min<Milliseconds>(passed, threadTime() - threadStart).count();
    return result;
}

} // namespace gridtune
