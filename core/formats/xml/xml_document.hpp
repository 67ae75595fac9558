#pragma once

#include "core/base/error.hpp"

#include <pugixml.hpp>

namespace gridtune {

/// Parses text in UTF-8, whatever encoding it declares, with pugixml's `options`. A DOCTYPE is skipped, so
/// nothing is fetched, and no entity that it declares is expanded. The error has the line.
Result<> loadXml(pugi::xml_document& document, std::string_view text, unsigned options = pugi::parse_default);

} // namespace gridtune
