#pragma once

#include "core/tuning/tune.hpp"

namespace gridtune::app {

/// Starts a program with its arguments, without a shell, and stops it after `seconds`.
tl::expected<double, RunFailure> costOfProgram(const std::vector<std::string>& words, double seconds);

} // namespace gridtune::app
