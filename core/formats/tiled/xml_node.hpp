#pragma once

#include "core/formats/tiled/node.hpp"

namespace gridtune::tiled {

/// `readRoot` for XML.
Result<> readXmlRoot(std::string_view text, const Node::Visit& read);

} // namespace gridtune::tiled
