#pragma once

#include "core/tuning/tune.hpp"

namespace gridtune {

/// The heat map as CSV, with a column for each axis and a row for each setting of the range. One that does
/// not work has empty figures.
std::string sweepCsv(const Tuning& tuning);

} // namespace gridtune
