#pragma once

#include "core/base/error.hpp"
#include "core/scene/setting.hpp"
#include "core/targets/work.hpp"

namespace gridtune {

/// Refuses a frame with more cells, entries or tests than the limits allow.
Result<> checkLimits(const Work& work);

// The same refusals, for code that finds out in another way.
tl::unexpected<Error> tooManyCells();
tl::unexpected<Error> tooManyEntries();
tl::unexpected<Error> tooManyTests();
tl::unexpected<Error> tooManyPairs();

/// Whether `setting` splits every cell that `other` does. If so, its tree is too large whenever that one is.
inline bool isAsFine(Setting setting, Setting other)
{
    return setting.maxDepth >= other.maxDepth && setting.cellLimit <= other.cellLimit;
}

} // namespace gridtune
