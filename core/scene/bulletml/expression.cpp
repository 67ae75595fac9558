#include "core/scene/bulletml/expression.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_checks.hpp"

#include <array>
#include <cmath>

namespace gridtune::bulletml {
namespace {

using Kind = Token::Kind;

/// A sum and a product can be pending outside all brackets, and within each pair.
constexpr std::size_t mostOperands = 2 * (limits::nesting + 1) + 1;

double valueOf(const Token& token, const Variables& variables)
{
    switch (token.kind) {
    case Kind::Parameter:
        return variables.parameters[token.parameter];
    case Kind::Rank:
        return variables.rank;
    case Kind::Rand:
        return variables.random.between(0, 1);
    default:
        return token.number;
    }
}

double combined(Kind kind, double left, double right)
{
    switch (kind) {
    case Kind::Add:
        return left + right;
    case Kind::Subtract:
        return left - right;
    case Kind::Multiply:
        return left * right;
    case Kind::Divide:
        return left / right;
    default:
        // std::fmod is many times slower on a huge quotient, and all steps must cost about the same.
        return left - std::trunc(left / right) * right;
    }
}

} // namespace

Result<double> evaluate(const Expression& expression, const Variables& variables)
{
    std::array<double, mostOperands> operands;
    std::size_t count = 0;
    for (const Token& token : expression.postfix) {
        if (token.kind < Kind::Negate) {
            operands[count++] = valueOf(token, variables);
        } else if (token.kind == Kind::Negate) {
            operands[count - 1] = -operands[count - 1];
        } else {
            const double right = operands[--count];
            double& left = operands[count - 1];
            left = combined(token.kind, left, right);
            if (!std::isfinite(left))
                return fail(
                    expression.location.error(right == 0 ? "division by zero" : "the value overflows"));
        }
    }
    const double value = operands[0];
    if (std::abs(value) > limits::coordinate)
        return fail(expression.location.error(checkCoordinate(value).error().cause));
    return value;
}

} // namespace gridtune::bulletml
