#pragma once

// What `tune` prints for people.

#include "app/command.hpp"
#include "core/tuning/tune.hpp"

namespace gridtune::app {

/// The implementation, the ranked options and how to apply each, and then the cost of every setting.
std::string tuningText(const Tuning& tuning, const Request& request);

/// For a user who has named no implementation: the best setting of each, and how to choose.
std::string targetMenuText(std::span<const TuningOption> bestOfEach, std::size_t sceneCount);

} // namespace gridtune::app
