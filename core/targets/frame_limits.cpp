#include "core/targets/frame_limits.hpp"

#include "core/base/limits.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

constexpr std::string_view coarser = "lower the max depth or raise the cell limit";

tl::unexpected<Error> tooMany(std::uint64_t limit, std::string_view what, std::string_view advice)
{
    return fail(fmt::format("{} in one frame; {}", overLimit(limit, what), advice));
}

} // namespace

Result<> checkLimits(const Work& work)
{
    if (work.cells > limits::cells)
        return tooManyCells();
    if (work.entries > limits::entries)
        return tooManyEntries();
    if (work.tests > limits::tests)
        return tooManyTests();
    return {};
}

tl::unexpected<Error> tooManyCells()
{
    return tooMany(limits::cells, "cells", coarser);
}

tl::unexpected<Error> tooManyEntries()
{
    return tooMany(limits::entries, "entries", coarser);
}

tl::unexpected<Error> tooManyTests()
{
    return tooMany(limits::tests, "tests", "too many pairs share a cell");
}

tl::unexpected<Error> tooManyPairs()
{
    return tooMany(limits::pairs, "pairs", "too many objects overlap");
}

} // namespace gridtune
