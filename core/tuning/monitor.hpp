#pragma once

#include "core/base/error.hpp"

#include <functional>
#include <stop_token>

namespace gridtune {

enum class Stage { Weighing, Counting, Timing, Running, Checking };

struct Progress {
    Stage stage = Stage::Counting;
    double share = 0; ///< Of this stage, from 0 to 1.
};

unsigned coreCount();

/// How a caller follows a sweep, and stops it.
struct Monitor {
    /// Called by one thread at a time. While the stage is `Timing`, that is the caller's own thread.
    std::function<void(Progress)> report = [](Progress) {};
    std::stop_token stop{};
    /// The most to use, and at least 1. Each holds frames and a tree of its own.
    unsigned cores = coreCount();

    /// An error once the sweep is to stop.
    Result<> check() const { return stop.stop_requested() ? fail("the sweep was cancelled") : Result<>(); }
};

/// Calls `task(0)` to `task(count - 1)` on all of the monitor's cores, until one fails or the monitor says
/// stop. Of several errors, that of the lowest task is returned.
Result<> runOnAllCores(std::size_t count, Stage stage, const Monitor& monitor,
                       const std::function<Result<>(std::size_t)>& task);

} // namespace gridtune
