#pragma once

// The advice in words. The editor and the command line say the same.

#include "core/tuning/advice.hpp"
#include "core/tuning/monitor.hpp"

namespace gridtune {

/// One sentence: what to do, and what that gains.
std::string headlineOf(const Sweep& sweep, const Advice& advice);
/// A sentence for each thing that the user should know besides.
std::vector<std::string> notesOn(const Sweep& sweep, const Advice& advice);
/// Where the costs come from, and which frames they are of.
std::string methodOf(const Sweep& sweep);

/// "Counting, 40%"
std::string progressText(Progress progress);
/// "depth 5, limit 64"
std::string settingText(Setting setting);
/// "0.3", "2.1", "14" or "1,200"
std::string ratioText(double ratio);
/// "12 of 3,456 collisions (0.35%)"
std::string lossText(const Loss& loss);
/// "0.162 ms", or the number that a program reported. Empty for an estimate, which has no unit.
std::string measuredText(const Sweep& sweep, const Row& row);

} // namespace gridtune
