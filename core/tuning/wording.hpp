#pragma once

// The recommendation in words. The editor and the command line say the same.

#include "core/tuning/tune.hpp"

namespace gridtune {

/// The name of the adapter or the target, or "your program".
std::string subjectOf(const Sweep& sweep);
/// One sentence: what to do first, in which implementation, and what that gains.
std::string headlineOf(const Tuning& tuning);
/// A sentence for each thing that the user should know besides, such as missed collisions. Often there is
/// none.
std::vector<std::string> notesOn(const Tuning& tuning);
/// "Timed on this machine", "Timed in Node.js 20.20.2", "Estimated for C++" or "Reported by your program".
std::string sourceOf(const Sweep& sweep);
/// Which frames the costs are of: "120 of 600 frames". Empty for a program.
std::string framesOf(const Sweep& sweep);

/// A few words for a list: "Depth 4, limit 64", "Rebuild every frame", "Spatial hash" or "Octree drop-in".
std::string titleOf(const Tuning& tuning, const TuningOption& option);
/// The swept values: "depth 5, limit 64" or "cell size 32". Empty if nothing is swept, as in `scan`.
std::string settingText(Parameters parameters, const Setting& setting);
/// "0.162 ms", "≈ 0.16 ms" for an estimate, or the number that a program reported. In a joint sweep it is
/// "up to 1.30× the best".
std::string costText(const Sweep& sweep, double cost);
/// The same for an option in one of the sweep's parts. Empty if it has no cost there.
std::string sceneCostText(const Sweep& sweep, const TuningOption& option, std::size_t scene);
/// "1.04×" or "2.1×". Near a scene's best, one decimal would hide the differences that matter.
std::string sceneRatioText(double ratio);
/// "0.162 ms" if it is timed, and otherwise "≈ 0.16 ms".
std::string millisecondsText(double milliseconds, bool isTimed);
/// How many times as fast as the current setting: "2.1×" or "0.8×". Empty if the current one has no cost, and
/// in a joint sweep, where each scene gains differently.
std::string gainText(const Tuning& tuning, double cost);

/// "Counting, 40%"
std::string progressText(Progress progress);
/// "0.3", "2.1", "14" or "1,200"
std::string ratioText(double ratio);
/// "12 of 3,456 collisions (0.35%)"
std::string missesText(const Misses& misses);

} // namespace gridtune
