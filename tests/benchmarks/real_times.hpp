#pragma once

#include "core/tuning/counting.hpp"

namespace gridtune::benchmark {

/// For each setting, the milliseconds of a mean frame in the library's grid, after the first.
///
/// The settings take each frame in turn. Each time is divided by the geometric mean of that turn,
/// which cancels the machine's changing speed. A frame keeps its median over the `rounds`.
std::vector<double> gridTimes(const SceneSnapshot& scene, std::span<const Setting> settings, int rounds);

/// For each setting, the milliseconds of the scene's second frame in a real implementation of its target in
/// that runtime: the npm package, or else one written as a game would write it. Each is the least of the
/// `rounds`.
std::vector<double> modelledTimes(const SceneSnapshot& scene, Runtime runtime,
                                  std::span<const Setting> settings, int rounds);

/// Plays all the frames in the grid, under one setting after another.
void runEverySetting(const SceneSnapshot& scene);

struct CountedStructure {
    Setting setting;
    Work work;
};

/// The settings of the default sweep that differ in their work in the scene's last frame, and that the
/// present `weights` put within `ratio` times the best.
std::vector<CountedStructure> distinctStructures(const SceneSnapshot& scene, const Weights& weights,
                                                 double ratio);

} // namespace gridtune::benchmark
