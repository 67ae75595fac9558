#pragma once

#include "core/tuning/monitor.hpp"
#include "core/tuning/recommendation.hpp"
#include "core/tuning/tuned_scenes.hpp"

namespace gridtune {

struct Tuning {
    Sweep sweep;
    Recommendation recommendation;
};

/// The finished sweep, with its recommendation.
Result<Tuning> conclude(Sweep sweep, const Setting& current, std::vector<TuningOption> alternatives);

/// Sweeps the first scene's target, weighs the alternatives, and recommends. Of several scenes, the sweep is
/// a joint one.
Result<Tuning> tune(const TunedScenes& scenes, const TuneOptions& options, const Monitor& monitor = {});

/// The same for scenes that differ from the tuned ones only in the values of the swept parameters. The other
/// rows stay as they are, so that following the recommendation does not change it.
Result<Tuning> retune(const TunedScenes& scenes, Tuning tuning, const Monitor& monitor = {});

struct RunFailure {
    std::string cause;
    bool timedOut = false;
};

/// The user's own benchmark.
struct UserProgram {
    /// Those that `TuneOptions::listed` leaves out are swept over their own values, if they have any.
    std::vector<Parameter> parameters;
    Setting current; ///< Complete.
    /// Runs it once on the scene of that name, and gives the cost that it reports.
    std::function<tl::expected<double, RunFailure>(const Setting&, const std::string& file)> run;
};

/// The costs are the program's. A lone scene may be null. If the program's parameters are all those of the
/// first scene's target, the counts and the misses are that target's.
Result<Tuning> tuneProgram(const UserProgram& program, const TunedScenes& scenes, const TuneOptions& options,
                           const Monitor& monitor = {});

/// For a user who has named no implementation: the recommended setting of each that can run the scenes, found
/// on fewer frames. Costs are in milliseconds, timed or estimated, in the scene where they are greatest. It
/// takes the objective and the allowed misses from `options`.
Result<std::vector<TuningOption>> bestOfEachTarget(const TunedScenes& scenes, const TuneOptions& options,
                                                   const Monitor& monitor = {});

} // namespace gridtune
