#pragma once

namespace gridtune {

/// The outcome of a call. An edit that is refused changes nothing.
// clang-format off
enum class [[nodiscard]] Status {
    Ok,
    BadBox,         ///< A number is not finite or is past `fixedLimit`, or a size or a radius is negative.
    BadLayer,       ///< The layer is not below `maxLayers`.
    IdInUse,
    UnknownId,
    IdTooLarge,     ///< The id is not below the settings' `maxIds`.
    BadWorld,       ///< The world is not a valid box, or has no extent at all.
    BadDepth,
    BadCellLimit,
    BadMaxIds,
    TooManyPairs,   ///< The output stops at the settings' `maxPairs`.
    TooManyCells,   ///< Splitting stopped at the settings' `maxCells`.
    TooManyEntries, ///< Splitting stopped at the settings' `maxEntries`.
};
// clang-format on

/// A short English phrase, for a log.
[[nodiscard]] const char* describe(Status status);

} // namespace gridtune
