#pragma once

#include "core/scene/bulletml/expression.hpp"

namespace gridtune::bulletml {

/// Numbers, $rank, $rand, $1 and so on, with signs, + - * / % and brackets.
Result<Expression> parseExpression(std::string_view text, const Location& location);

} // namespace gridtune::bulletml
