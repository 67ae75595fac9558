#pragma once

// What `--run` means: the parameters that its command names, their values, and the current setting.

#include "app/sweep_options.hpp"
#include "core/tuning/tune.hpp"

namespace gridtune::app {

struct ProgramSweep {
    UserProgram program;
    std::vector<ListedValues> listed;
    /// The first parameter that is not the scene's target's. With none, a config can hold the setting.
    std::optional<std::string> ownName;
};

/// Each run of the program is stopped after `seconds`. An error's place is the option at fault.
Result<ProgramSweep> readRunOption(const Run& run, std::vector<TypedValues> typed, double seconds);

} // namespace gridtune::app
