#pragma once

// Passes over JSON text that build nothing.

#include "core/base/error.hpp"

#include <map>
#include <set>
#include <span>

namespace gridtune {

/// A bound on the items of every list under one key.
struct JsonListLimit {
    std::string_view key;
    std::size_t most = 0;
    std::string_view what; ///< Such as "points in one shape".
    /// If it is a member of the root, it may be too long to parse whole.
    bool isBulky = false;
    /// Numbers take little room once parsed, so those in such lists are exempt from the limit on values.
    /// `most` then bounds their sum over the file.
    bool holdsNumbers = false;
};

/// What stands between the brackets of each bulky list, by its key.
using BulkyLists = std::map<std::string_view, std::string_view>;

/// Refuses what would make parsing unsafe or lossy: bad syntax, deep nesting, repeated keys, and too many
/// values at once.
Result<BulkyLists> scanJson(std::string_view text, std::span<const JsonListLimit> listLimits);

/// The keys of the object that `start` begins with, up to the first fault or the end of the text.
std::set<std::string> jsonRootKeys(std::string_view start);

/// Of the value at a path such as "objects[3].radius" in text that has passed the scan, or 0.
std::size_t lineOfJsonPath(std::string_view text, std::span<const JsonListLimit> listLimits,
                           std::string_view path);

/// Of the value that `text` starts with, by its brackets and quotes alone.
/// All of `text` if it does not end.
std::size_t jsonValueSize(std::string_view text);

// What every reader of JSON says of a fault.
/// From the message of the JSON library's exception.
std::string jsonSyntaxCause(std::string_view libraryMessage);
std::string tooDeepCause();

} // namespace gridtune
