#pragma once

#include "core/replay/adapter.hpp"
#include "core/tuning/tuned_scenes.hpp"

namespace gridtune::ui {

/// Whether code would be given the same frames.
bool haveSameReplay(const TunedScenes& a, const TunedScenes& b);
/// Whether one table holds for both settings.
bool differOnlyInSwept(Parameters parameters, const Setting& a, const Setting& b);
/// Even the optional ones that a complete setting leaves out.
Setting allValuesOf(Parameters parameters, const Setting& setting);
/// `own` at an adapter's setting, if its target has parameters of the same names that take those values.
std::optional<TargetChoice> counterpartIn(const TargetChoice& own, Parameters parameters,
                                          const Setting& setting);

} // namespace gridtune::ui
