#pragma once

#include <filesystem>
#include <string>

namespace gridtune {

/// The code that a user has asked to run. Only a command line or a click makes one, and never a file.
struct AdapterSource {
    std::string name; ///< A file, as the user gave it, or a built-in adapter.
    /// The folder that the code runs in, and whose `node_modules` a built-in adapter uses. If it is empty,
    /// the current one.
    std::filesystem::path project{};
    std::filesystem::path runtime{}; ///< The program that runs or compiles it, if not the one on the PATH.
    double timeout = 60;             ///< The seconds that loading it, or one frame, may take.

    bool operator==(const AdapterSource&) const = default;
};

} // namespace gridtune
