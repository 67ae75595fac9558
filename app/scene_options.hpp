#pragma once

#include "core/formats/load.hpp"

namespace gridtune::app {

/// An option that applies wherever a scene is read.
struct SceneOption {
    std::string_view name;
    std::string_view valueName; ///< Empty for a flag.
    std::string_view help;
    Result<> (*apply)(Overrides& overrides, const std::string& value);
    bool repeatable = false;
};

std::span<const SceneOption> sceneOptions();

} // namespace gridtune::app
