#pragma once

// Names and numbers as source code. Whatever a user wrote stays data.

#include "core/scene/layers.hpp"

namespace gridtune {

// Each takes UTF-8, and gives a string literal with its quotes.
std::string cppString(std::string_view text);
std::string luaString(std::string_view text);
/// For C# and JavaScript.
std::string utf16String(std::string_view text);
std::string gdscriptString(std::string_view text);
/// For a key in an object literal.
std::string javascriptKey(std::string_view text);

/// Reads back as the same double, and is no integer in any of the languages.
std::string realLiteral(double number);
/// The same for a C++ float.
std::string floatLiteral(float number);

/// Its ASCII letters and digits, with a capital wherever a word starts: "CellSize" for "cell_size".
std::string camelCase(std::string_view name);

/// For each layer, its name's ASCII letters and digits in CamelCase, made unique. A prefix turns it
/// into an identifier.
std::vector<std::string> layerWords(const Layers& layers);

} // namespace gridtune
