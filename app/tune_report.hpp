#pragma once

#include "core/tuning/tune.hpp"

namespace gridtune::app {

std::string tuningJson(const Tuning& tuning);
/// A table with a row for each depth and a column for each limit, and then the advice.
std::string tuningText(const Tuning& tuning);

} // namespace gridtune::app
