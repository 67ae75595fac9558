#pragma once

namespace gridtune {

// clang-format off
/// The outcome of a call. An edit that is refused changes nothing.
/// The numbers never change, and a later version may add more.
enum class [[nodiscard]] Status {
    Ok = 0,
    BadBox = 1,          ///< Or sphere, point or ray: not finite, past `fixedLimit`, or of a negative size.
                         ///< Also a range that is negative or NaN.
    BadLayer = 2,        ///< The layer is not below `maxLayers`.
    IdInUse = 3,
    UnknownId = 4,
    IdTooLarge = 5,      ///< The id is not below the settings' `maxIds`.
    BadWorld = 6,        ///< The world is not a valid box, or has no extent and was not left empty.
    BadMaxDepth = 7,
    BadCellLimit = 8,
    BadMaxIds = 9,       ///< It is above 2^29, or not above every id in use.
    TooManyPairs = 10,   ///< The output stops at the settings' `maxPairs`.
    TooManyCells = 11,   ///< Splitting stopped at the settings' `maxCells`.
    TooManyEntries = 12, ///< Splitting stopped at the settings' `maxEntries`.
};
// clang-format on

/// A short English phrase, for a log.
[[nodiscard]] const char* describe(Status status);

} // namespace gridtune
