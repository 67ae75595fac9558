#pragma once

// From what a setting comes to in each scene to what it comes to in all.

#include "core/tuning/sweep.hpp"

namespace gridtune {

/// The row of a setting in each of the sweep's parts, which must all have one.
std::vector<SweepRow> sceneRowsOf(const Sweep& sweep, const Setting& setting);

/// Joins a row for each of the sweep's parts, in their units. The rows may be of another implementation. With
/// one scene it is that row.
SweepRow jointRowOf(const Sweep& sweep, std::span<const SweepRow> rows);

/// Makes an error of one of a sweep's parts name its scene, if there are several.
Error inScene(const Sweep& part, Error error);

} // namespace gridtune
