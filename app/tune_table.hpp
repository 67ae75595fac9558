#pragma once

#include "core/tuning/tune.hpp"

namespace gridtune::app {

/// Every setting's cost, with a heading and a key: a table for two parameters that vary, a list for one, and
/// nothing for none. Any further ones stay at their recommended values.
std::string settingsTable(const Tuning& tuning);

} // namespace gridtune::app
