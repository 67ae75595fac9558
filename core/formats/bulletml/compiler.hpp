#pragma once

#include "core/formats/bulletml/xml.hpp"
#include "core/scene/bulletml/program.hpp"

namespace gridtune::bulletml {

/// Parses the expressions and resolves the labels of a document that has passed `checkGrammar`.
Result<Program> compile(const Element& root);

} // namespace gridtune::bulletml
