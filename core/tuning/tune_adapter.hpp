#pragma once

#include "core/replay/adapter.hpp"
#include "core/tuning/tune.hpp"

namespace gridtune {

/// Times the user's code on the scenes, checks its answers, and recommends. The sweep has `code` and no
/// target, and only the options that are drop-ins name one. If `current` cannot be run, the error has the
/// runtime's own.
Result<Tuning> tuneAdapter(const Adapter& adapter, const Setting& current, const TunedScenes& scenes,
                           const TuneOptions& options, const Monitor& monitor = {});

/// For the same scenes and another current setting, which differs only in parameters that need no other code.
/// That setting is timed and checked, unless it has been. The other rows stay as they are.
Result<Tuning> retuneAdapter(const Adapter& adapter, const Setting& current, const TunedScenes& scenes,
                             Tuning tuning, const Monitor& monitor = {});

} // namespace gridtune
