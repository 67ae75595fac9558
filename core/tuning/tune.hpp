#pragma once

#include "core/tuning/advice.hpp"
#include "core/tuning/monitor.hpp"

namespace gridtune {

struct RunFailure {
    std::string cause;
    bool timedOut = false;
};

/// Runs the user's own benchmark, and gives the cost that it reports.
using Benchmark = std::function<tl::expected<double, RunFailure>(Setting)>;

struct Tuning {
    Sweep sweep;
    Advice advice;
};

/// Sweeps the range and the scene's own setting, and advises. With a `benchmark`, the costs are its.
Result<Tuning> tune(const SceneSnapshot& scene, const TuneOptions& options, const Monitor& monitor = {},
                    const Benchmark& benchmark = {});

/// The same for a scene that differs from the swept one in its setting alone. The other rows stay as
/// they are, so that taking the advice does not change it.
Result<Tuning> retune(const SceneSnapshot& scene, Sweep sweep, const Monitor& monitor = {});

} // namespace gridtune
