#pragma once

#include "core/base/error.hpp"
#include "core/targets/work.hpp"

namespace gridtune {

/// Refuses a structure with more cells or entries than the limits allow. `remedy` says how to make it
/// coarser.
Result<> checkSize(const Work& work, std::string_view remedy);
/// Refuses a frame with more tests than the limit allows. Repeats cost time before they are dropped, so they
/// count too.
Result<> checkTests(const Work& work);

tl::unexpected<Error> tooManyPairs();
tl::unexpected<Error> tooManyQueryHits();

} // namespace gridtune
