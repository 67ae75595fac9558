#pragma once

#include "app/command.hpp"

namespace gridtune::app {

/// There is no request if the arguments asked for help or the version, which has then been printed.
Result<std::optional<Request>> parseCommandLine(int argc, const char* const* argv);

} // namespace gridtune::app
