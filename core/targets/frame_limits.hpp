#pragma once

#include "core/scene/error.hpp"
#include "core/targets/work.hpp"

namespace gridtune {

/// Refuses a frame with more cells, entries or tests than the limits allow.
Result<> checkLimits(const Work& work);

// The same refusals, for code that finds out in another way.
tl::unexpected<Error> tooManyCells();
tl::unexpected<Error> tooManyEntries();
tl::unexpected<Error> tooManyTests();
tl::unexpected<Error> tooManyPairs();

} // namespace gridtune
