#pragma once

#include <cstdint>
#include <string>

namespace gridtune::test {

/// BulletML that draws on every element and type, but keeps clear of the cases that the manual lists as
/// differing from libbulletml.
std::string randomPattern(std::uint64_t seed);

} // namespace gridtune::test
