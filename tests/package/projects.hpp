#pragma once

#include "tests/support/process.hpp"
#include "tests/support/support.hpp"
#include "this_build.hpp"

namespace gridtune::test {

using Words = std::vector<std::string>;

/// Runs a program in the test's own environment, where a compiler finds its cache.
Outcome run(const std::string& program, const Words& arguments);

/// Empty if the program succeeded. Otherwise it also prints all that the program wrote.
std::string failureOf(const Outcome& outcome);

#define VERIFY_SUCCEEDS(outcome) QCOMPARE(gridtune::test::failureOf(outcome), std::string())

/// An empty folder in the build tree. Unlike a temporary one it keeps its path, which ccache goes by.
std::string emptyFolder(const std::string& name);

/// Sorted, and relative to `folder`.
QStringList filesUnder(const std::string& folder);

/// Configures and builds a CMake project as on a machine that has neither Qt nor Boost.
Outcome buildProject(const std::string& source, const std::string& folder, Words options);

/// Builds tests/consumer in `folder`, and runs the game.
Outcome playGame(const std::string& folder, const Words& options);

/// The setting is that of game.gridtune. Of 20 columns of 5 rocks, the ship spans three and shoots one.
inline constexpr const char* rightScore = "max depth 5, cell limit 8\n5 rocks shot, 10 crashed, 85 passed\n";

} // namespace gridtune::test
