#pragma once

#include "core/base/error.hpp"
#include "core/base/random.hpp"

#include <span>

namespace gridtune::bulletml {

/// An element of a pattern's text, for messages.
struct Location {
    std::string element{};
    std::size_t line = 0;

    Error error(std::string cause) const { return {std::move(cause), "<" + element + ">", line}; }
};

/// A value or an operator.
struct Token {
    enum class Kind { Number, Parameter, Rank, Rand, Negate, Add, Subtract, Multiply, Divide, Modulo };

    Kind kind = Kind::Number;
    double number = 0;
    std::size_t parameter = 0; ///< 0 for $1.
};

struct Expression {
    std::vector<Token> postfix{}; ///< Its brackets were nested within `limits::nesting`.
    Location location{};
};

struct Variables {
    std::span<const double> parameters; ///< As many as the expression uses.
    double rank;
    Random& random;
};

/// Fails on a division by zero, an overflow, and a result beyond the limit on coordinates.
Result<double> evaluate(const Expression& expression, const Variables& variables);

} // namespace gridtune::bulletml
