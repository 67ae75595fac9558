#pragma once

// The text that parsed values came from. Parsing rounds long numbers and sorts keys, so a value that must
// be written again as it was is taken from there.

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>
#include <unordered_map>

namespace gridtune {

using JsonSources = std::unordered_map<const nlohmann::json*, std::string_view>;

/// The text of the value of every key in `object`, at any depth. `object` was parsed from `text`, which
/// repeats no key.
JsonSources memberSourcesOf(const nlohmann::json& object, std::string_view text);

/// The same valid JSON, with a space after each comma and colon, and no other between its tokens.
std::string jsonOnOneLine(std::string_view text);

} // namespace gridtune
