#pragma once

#include "core/tuning/tune.hpp"

namespace gridtune::app {

/// `isTargetNamed` is false if the target is only the default one. `moreNotes` go before the tuner's own.
std::string tuningJson(const Tuning& tuning, bool isTargetNamed, std::vector<std::string> moreNotes);

} // namespace gridtune::app
