#pragma once

// The code that runs a scene in place of its target, and the options that name it.

#include "app/command.hpp"

namespace gridtune::app {

/// A subcommand's own options, and then `--adapter`, `--runtime` and `--timeout`.
std::vector<Option> withCodeOptions(std::vector<Option> own);

/// If so, the parameters that the request sets are the code's, and the scene's target plays no part.
bool namesCode(const Request& request);
/// Refuses options that contradict each other, and those that would have no effect.
Result<> checkCodeOptions(const Request& request);
/// The files that no output may replace.
std::vector<std::filesystem::path> codeFilesOf(const Request& request);
/// In seconds.
Result<double> timeoutOf(const Request& request);

/// Runs the code that the request names, and prints what there is to warn of. The current setting is that of
/// the options, or else the config's, the recording's or the code's own.
Result<SceneCode> loadCode(const Request& request, const Scene& scene, const Setting& fromConfig);

} // namespace gridtune::app
