#pragma once

#include "core/tuning/monitor.hpp"
#include "core/tuning/recommendation.hpp"

namespace gridtune {

struct Tuning {
    Sweep sweep;
    Recommendation recommendation;
};

/// The finished sweep, with its recommendation.
Result<Tuning> conclude(Sweep sweep, const Setting& current, std::vector<TuningOption> alternatives);

/// Sweeps the scene's target, weighs the alternatives, and recommends.
Result<Tuning> tune(const SceneSnapshot& scene, const TuneOptions& options, const Monitor& monitor = {});

/// The same for a scene that differs from the tuned one only in the values of the swept parameters. The other
/// rows stay as they are, so that following the recommendation does not change it.
Result<Tuning> retune(const SceneSnapshot& scene, Tuning tuning, const Monitor& monitor = {});

struct RunFailure {
    std::string cause;
    bool timedOut = false;
};

/// The user's own benchmark.
struct UserProgram {
    /// Those that `TuneOptions::listed` leaves out are swept over their own values, if they have any.
    std::vector<Parameter> parameters;
    Setting current; ///< Complete.
    /// Runs it once, and gives the cost that it reports.
    std::function<tl::expected<double, RunFailure>(const Setting&)> run;
};

/// The costs are the program's. `scene` may be null. If it is not, and the program's parameters are all its
/// target's, the counts and the misses are that target's.
Result<Tuning> tuneProgram(const UserProgram& program, const SceneSnapshot& scene, const TuneOptions& options,
                           const Monitor& monitor = {});

/// For a user who has named no implementation: the recommended setting of each that can run the scene, found
/// on fewer frames. Costs are in milliseconds, timed or estimated. It takes the objective and the allowed
/// misses from `options`.
Result<std::vector<TuningOption>> bestOfEachTarget(const SceneSnapshot& scene, const TuneOptions& options,
                                                   const Monitor& monitor = {});

} // namespace gridtune
