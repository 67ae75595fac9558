#pragma once

#include "core/base/error.hpp"

#include <functional>
#include <stop_token>

namespace gridtune {

enum class SweepPhase { Weighing, Screening, Counting, Timing, Running, Checking, Comparing };

struct Progress {
    SweepPhase phase = SweepPhase::Counting;
    double share = 0; ///< Of this phase, from 0 to 1.
};

unsigned coreCount();

/// How a caller follows a sweep, and stops it.
struct Monitor {
    /// Called by one thread at a time. While the phase is `Timing`, that is the caller's own thread.
    std::function<void(Progress)> report = [](Progress) {};
    std::stop_token stop{};
    /// The most to use, and at least 1. Each holds frames and a tree of its own.
    unsigned cores = coreCount();

    /// An error once the sweep is to stop.
    Result<> check() const { return stop.stop_requested() ? cancelled() : Result<>(); }
    /// One that reports all counting as that phase. Timing stays what it is. This one must outlive it.
    Monitor inPhase(SweepPhase phase) const;
};

/// Calls `task(0)` to `task(count - 1)` on all of the monitor's cores, until one fails or the monitor says
/// stop. Of several errors, that of the lowest task is returned.
Result<> runOnAllCores(std::size_t count, SweepPhase phase, const Monitor& monitor,
                       const std::function<Result<>(std::size_t)>& task);

/// Runs both, at once if there are two cores, and each with its share of them. Only the first reports
/// progress, and it runs on the caller's thread.
void runSideBySide(const Monitor& monitor, const std::function<void(const Monitor&)>& first,
                   const std::function<void(const Monitor&)>& second);

} // namespace gridtune
