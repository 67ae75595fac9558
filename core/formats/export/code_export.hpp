#pragma once

// A config as source code, in a file that needs no other.

#include "core/formats/export/config_export.hpp"

namespace gridtune {

std::string cppConfig(const Config& config);
std::string csharpConfig(const Config& config);
/// Valid in Godot 3 and 4.
std::string gdscriptConfig(const Config& config);
/// An ES module.
std::string javascriptConfig(const Config& config);
std::string luaConfig(const Config& config);

} // namespace gridtune
