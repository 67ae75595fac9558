#pragma once

#include "app/command.hpp"
#include "core/tuning/tune.hpp"

namespace gridtune::app {

struct TuneRequest {
    TuneOptions options{};
    std::optional<double> budget{}; ///< In milliseconds.
    std::optional<UserProgram> program{};
    std::optional<TargetChoice> configTarget{}; ///< With an adapter and `-o`: what the config is for.
};

std::vector<Option> tuneOptions();
/// An error's place is the option.
Result<TuneRequest> readTuneOptions(const Run& run);

} // namespace gridtune::app
