#pragma once

#include "core/tuning/cost_source.hpp"

namespace gridtune {

/// The costs of settings on a machine whose speed may change by half from one moment to the next.
///
/// Least times would reward whoever caught a quiet moment. So the settings take turns, in a new order in each
/// pass. Each pass is scaled by how slow the machine was for all of them together, and a setting's cost is
/// its median. The list is empty if the source cannot run that load.
Result<std::vector<double>> measureInTurns(CostSource& source, std::span<const Setting> settings, Load load,
                                           int passes, const Monitor& monitor);

/// The cost of a setting on the scale of a row that was timed earlier, when the machine may have been busier.
Result<double> costBeside(const SweepRow& baseline, const Setting& setting, CostSource& source, int passes,
                          const Monitor& monitor);

/// The passes that make a source's costs as sure as they get.
int finalPassesOf(const CostSource& source);

} // namespace gridtune
