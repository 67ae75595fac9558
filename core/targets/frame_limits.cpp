#include "core/targets/frame_limits.hpp"

#include "core/base/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gridtune {
namespace {

tl::unexpected<Error> tooMany(std::uint64_t limit, std::string_view what, std::string_view remedy)
{
    return fail(fmt::format("{} in one frame; {}", overLimit(limit, what), remedy));
}

} // namespace

Result<> checkSize(const Work& work, std::string_view remedy)
{
    if (work.cells > limits::cells)
        return tooMany(limits::cells, "cells", remedy);
    if (work.entries > limits::entries)
        return tooMany(limits::entries, "entries", remedy);
    return {};
}

Result<> checkTests(const Work& work)
{
    if (std::max(work.tests + work.queryTests, work.scanned) > limits::tests)
        return tooMany(limits::tests, "tests", "too many pairs share a cell");
    return {};
}

tl::unexpected<Error> tooManyPairs()
{
    return tooMany(limits::pairs, "pairs", "too many objects overlap");
}

tl::unexpected<Error> tooManyQueryHits()
{
    return tooMany(limits::queryHits, "query results", "the queries cover too many objects");
}

} // namespace gridtune
