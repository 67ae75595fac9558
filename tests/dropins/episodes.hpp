#pragma once

#include "core/base/random.hpp"
#include "tests/dropins/script.hpp"

namespace gridtune::test::dropins {

/// Adds random edits and searches among each kind of crowd in turn, and leaves no object behind. The boxes
/// often lie on the lines of the tree, and of a hash with that size of cell.
///
/// The numbers of an episode are multiples of one power of two, and under 2^24 of it apart. So floats hold
/// them, squared distances are exact, and every language has the same right answer.
void addEpisodes(Script& script, double cellSize, Random random);

/// Adds each call that must be refused, among a few objects, and searches that show that nothing changed.
void addRefusals(Script& script);

} // namespace gridtune::test::dropins
