#pragma once

// A config holds a target's parameters. `tune --adapter -o` can write one if the adapter sweeps those.

#include "app/command.hpp"
#include "core/tuning/sweep.hpp"

namespace gridtune::app {

/// The target that the config is for: that of `--target`, or else a built-in adapter's own, or else the
/// scene's. It is refused unless it takes every value that the sweep may recommend.
Result<TargetChoice> configTargetFor(const Run& run, std::span<const ListedValues> listed);

/// `choice` with those of an adapter's values that its target takes.
TargetChoice withValuesOf(TargetChoice choice, const Setting& setting);

} // namespace gridtune::app
