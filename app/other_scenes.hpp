#pragma once

// The scenes that share a setting with FILE.

#include "app/command.hpp"

namespace gridtune::app {

/// FILE's scene, then those of the other files on the command line, and then those that FILE lists. Each file
/// comes once. The scene options apply to all, but for those that choose the implementation and its setting.
Result<TunedScenes> withOtherScenes(const Request& request, const SceneSnapshot& first);

} // namespace gridtune::app
