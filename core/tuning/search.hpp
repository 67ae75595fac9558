#pragma once

#include "core/tuning/cost_source.hpp"

namespace gridtune {

/// Fills in a planned sweep, until its finalists are as sure as the source allows: every setting is surveyed,
/// the front runners are timed again in turns and tried with twice the objects, and the one to be recommended
/// is checked for misses in every frame. Estimates are left in milliseconds. Fails if no setting can be run.
Result<> search(CostSource& source, Sweep& sweep, const Setting& current, const Monitor& monitor);

/// The two parts of `search`. The first only surveys, so other work may share the machine with it.
Result<> startSearch(CostSource& source, Sweep& sweep, const Setting& current, const Monitor& monitor);
Result<> finishSearch(CostSource& source, Sweep& sweep, const Setting& current, const Monitor& monitor);

/// Makes the row of one more setting as sure, by comparing it with `baseline`, a finalist. The other rows
/// stay, but one that is now recommended is checked for misses.
Result<> addToSearch(CostSource& source, Sweep& sweep, const Setting& added, const Setting& baseline,
                     const Monitor& monitor);

} // namespace gridtune
