#pragma once

// The code that runs a scene in place of its target, and the options that name it.

#include "app/command.hpp"

namespace gridtune::app {

/// A subcommand's own options, and then `--adapter`, `--drop-in`, `--runtime` and `--timeout`.
std::vector<Option> withCodeOptions(std::vector<Option> own);

/// If so, the parameters that the request sets are the adapter's, and the scene's target plays no part.
bool namesAdapter(const Request& request);
/// Whether an adapter or a drop-in is to be run.
bool namesCode(const Request& request);
/// Refuses options that contradict each other, and those that would have no effect.
Result<> checkCodeOptions(const Request& request);
/// The files that no output may replace.
std::vector<std::filesystem::path> codeFilesOf(const Request& request);
/// In seconds.
Result<double> timeoutOf(const Request& request);

/// Runs the code that the request names, and prints what there is to warn of. An adapter's current setting is
/// that of the options, or else the config's, the recording's or its own. A drop-in has the scene's.
Result<SceneCode> loadCode(const Request& request, const Scene& scene, const Setting& fromConfig);

} // namespace gridtune::app
