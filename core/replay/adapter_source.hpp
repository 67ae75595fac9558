#pragma once

#include "core/formats/export/drop_in_export.hpp"

#include <filesystem>
#include <optional>
#include <string>

namespace gridtune {

/// The code that a user has asked to run. Only a command line or a click makes one, and never a file.
struct AdapterSource {
    std::string name; ///< A file, as the user gave it, a built-in adapter, or a drop-in.
    /// The folder that the code runs in, and whose `node_modules` a built-in adapter uses. If it is empty,
    /// the current one.
    std::filesystem::path project{};
    std::filesystem::path runtime{}; ///< The program that runs or compiles it, if not the one on the PATH.
    double timeout = 60;             ///< The seconds that loading it, or one frame, may take.
    std::optional<DropIn> dropIn{};  ///< It is written for the scene's layers and dimension as it is loaded.

    bool operator==(const AdapterSource&) const = default;
};

/// What runs a drop-in in that scene. It is named as in "the Lua spatial hash". The runtime and the timeout
/// are those of `like`.
AdapterSource sourceOf(const DropIn& dropIn, int dimensions, const AdapterSource& like = {});

} // namespace gridtune
