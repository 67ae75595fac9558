#pragma once

#include "tests/support/process.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test {

/// The folder in which a reader follows a page. It has the recorders, the npm quadtrees, the files in
/// tests/manual/files, and `resources`. Both `gridtune` and `app/run` are the program that was built.
class Desk : public Folder {
public:
    Desk();

    /// Runs a shell command here, with no display.
    Outcome run(const QString& command) const;
    /// For a command that starts gridtune. The editor reads its options and its file, and then finds no
    /// display, which counts as a success.
    Outcome follow(const QString& command) const;
};

/// A page's other commands build, test or install the project, so its own tests do not run them.
bool startsGridtune(const QString& command);

} // namespace gridtune::test
