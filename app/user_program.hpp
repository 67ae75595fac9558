#pragma once

#include "core/tuning/tune.hpp"

namespace gridtune::app {

/// Starts the `command` of `--run` for a setting, without a shell, and stops it after `seconds`.
Result<Benchmark> userProgram(std::string_view command, const std::string& file, double seconds);

} // namespace gridtune::app
