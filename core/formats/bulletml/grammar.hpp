#pragma once

#include "core/formats/bulletml/xml.hpp"

namespace gridtune::bulletml {

/// Checks that each element has the attributes and the children that BulletML gives it, in any order.
Result<> checkGrammar(const Element& root);

/// Whether the element's text is an expression.
bool holdsNumber(const Element& element);

} // namespace gridtune::bulletml
