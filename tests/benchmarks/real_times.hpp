#pragma once

#include "core/tuning/sweep.hpp"

namespace gridtune::benchmark {

bool isJavaScript(const TargetKind& kind);

/// For each setting, the milliseconds of a frame in the real implementation of the scene's target:
/// the grid, the npm package, or else the model itself.
///
/// The settings take each frame in turn. Each time is divided by the geometric mean of that turn,
/// which cancels the machine's changing speed. A frame keeps its median over the `rounds`, and the
/// mean is over the frames that have a typical cost.
std::vector<double> realTimes(const SceneSnapshot& scene, std::span<const Setting> settings, int rounds);

/// Plays all the frames in the grid, under one setting after another.
void runEverySetting(const SceneSnapshot& scene);

/// The scene's settings of the default range that give different trees, with their work in a mean
/// frame. Those with over `mostCells` cells in it are left out.
std::vector<Row> distinctTrees(const SceneSnapshot& scene, double mostCells);

std::vector<Setting> settingsOf(std::span<const Row> rows);

} // namespace gridtune::benchmark
