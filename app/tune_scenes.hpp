#pragma once

// The parts of the text report that are about each of several scenes. With one scene, they are empty.

#include "core/tuning/tune.hpp"

namespace gridtune::app {

/// A table of each scene's cost now, at the recommended setting, and at its own best.
std::string scenesTable(const Tuning& tuning);

/// A line with an option's cost in each scene.
std::string sceneCostLines(const Sweep& sweep, const TuningOption& option, std::size_t indent);

} // namespace gridtune::app
