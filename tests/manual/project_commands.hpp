#pragma once

#include <QString>

#include <optional>

namespace gridtune::test {

/// A command that builds, tests or installs the project cannot be run from its own tests. For one of
/// those, this checks what it names, and gives what is wrong, or else an empty text.
std::optional<QString> checkProjectCommand(const QString& command);

} // namespace gridtune::test
