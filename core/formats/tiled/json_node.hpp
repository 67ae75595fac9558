#pragma once

#include "core/formats/tiled/node.hpp"

namespace gridtune::tiled {

/// `readRoot` for JSON.
Result<> readJsonRoot(std::string_view text, const Node::Visit& read);

} // namespace gridtune::tiled
