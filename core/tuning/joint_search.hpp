#pragma once

// The calls of search.hpp for a sweep of any number of scenes, with a source for each.

#include "core/tuning/cost_source.hpp"

namespace gridtune {

/// Each scene is searched alone, for its own best. Several are then searched together, for the setting whose
/// worst ratio to those is least.
Result<> search(const CostSources& sources, Sweep& sweep, const Setting& current, const Monitor& monitor);
Result<> startSearch(const CostSources& sources, Sweep& sweep, const Setting& current,
                     const Monitor& monitor);
Result<> finishSearch(const CostSources& sources, Sweep& sweep, const Setting& current,
                      const Monitor& monitor);

/// Each scene's own best stays what it was.
Result<> addToSearch(const CostSources& sources, Sweep& sweep, const Setting& added, const Setting& baseline,
                     const Monitor& monitor);

} // namespace gridtune
