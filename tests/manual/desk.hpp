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
    /// For a command from a page. One that starts gridtune is run, and one that `checkProjectCommand`
    /// knows is checked. Any other fails unrun, since it might change the machine.
    /// The editor reads its options and its file, and then finds no display, which counts as a success.
    Outcome follow(const QString& command) const;
};

} // namespace gridtune::test
