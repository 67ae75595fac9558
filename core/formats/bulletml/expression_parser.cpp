#include "core/formats/bulletml/expression_parser.hpp"

#include "core/base/limits.hpp"
#include "core/formats/bulletml/xml.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <optional>

namespace gridtune::bulletml {
namespace {

using Kind = Token::Kind;

/// Recursive descent. An error empties the text that is left, which ends every loop.
class Parser {
public:
    explicit Parser(std::string_view text) : m_rest(text) {}

    Result<std::vector<Token>> parse()
    {
        sum();
        if (!m_rest.empty())
            expected("an operator");
        if (m_error)
            return fail(*m_error);
        return std::move(m_postfix);
    }

private:
    void sum()
    {
        product();
        while (const char sign = takeOneOf("+-")) {
            product();
            m_postfix.push_back({sign == '+' ? Kind::Add : Kind::Subtract});
        }
    }

    void product()
    {
        signedValue();
        while (const char sign = takeOneOf("*/%")) {
            signedValue();
            const Kind division = sign == '/' ? Kind::Divide : Kind::Modulo;
            m_postfix.push_back({sign == '*' ? Kind::Multiply : division});
        }
    }

    void signedValue()
    {
        bool isNegative = false;
        while (const char sign = takeOneOf("+-"))
            isNegative = isNegative != (sign == '-');
        value();
        if (isNegative)
            m_postfix.push_back({Kind::Negate});
    }

    void value()
    {
        if (takeOneOf("(") != 0)
            bracket();
        else if (takeWord("$rank"))
            m_postfix.push_back({Kind::Rank});
        else if (takeWord("$rand"))
            m_postfix.push_back({Kind::Rand});
        else if (m_rest.starts_with('$'))
            parameter();
        else
            number();
    }

    void bracket()
    {
        if (++m_depth > limits::nesting)
            reject(fmt::format("brackets are nested deeper than the limit of {}", limits::nesting));
        sum();
        if (takeOneOf(")") == 0)
            expected("a closing bracket");
        --m_depth;
    }

    void parameter()
    {
        std::size_t position = 0;
        const auto read = std::from_chars(m_rest.data() + 1, m_rest.data() + m_rest.size(), position);
        if (position == 0)
            expected("$rank, $rand, or a parameter from $1 up");
        else
            accept({.kind = Kind::Parameter, .parameter = position - 1}, read.ptr);
    }

    void number()
    {
        double value = 0;
        const auto read = fast_float::from_chars(m_rest.data(), m_rest.data() + m_rest.size(), value);
        // The first test keeps out "nan" and "inf".
        if (m_rest.find_first_of("0123456789.") != 0 || read.ec == std::errc::invalid_argument)
            expected("a number");
        else if (std::isinf(value))
            reject(fmt::format("the number at {} is out of range", inQuotes(m_rest)));
        else
            accept({.number = value}, read.ptr);
    }

    void accept(const Token& token, const char* end)
    {
        m_postfix.push_back(token);
        m_rest.remove_prefix(end - m_rest.data());
    }

    /// Skips spaces, and returns the character that it takes after them, or 0.
    char takeOneOf(std::string_view characters)
    {
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of(xmlSpaces), m_rest.size()));
        if (m_rest.empty() || characters.find(m_rest.front()) == std::string_view::npos)
            return 0;
        const char taken = m_rest.front();
        m_rest.remove_prefix(1);
        return taken;
    }

    bool takeWord(std::string_view word)
    {
        const bool found = m_rest.starts_with(word);
        m_rest.remove_prefix(found ? word.size() : 0);
        return found;
    }

    void expected(std::string_view what)
    {
        reject(fmt::format("expected {} at {}", what, m_rest.empty() ? "the end" : inQuotes(m_rest)));
    }

    void reject(std::string cause)
    {
        if (!m_error)
            m_error = std::move(cause);
        m_rest = {};
    }

    std::string_view m_rest;
    std::vector<Token> m_postfix;
    std::size_t m_depth = 0;
    std::optional<std::string> m_error;
};

} // namespace

Result<Expression> parseExpression(std::string_view text, const Location& location)
{
    auto postfix = Parser(text).parse();
    if (!postfix)
        return fail(location.error(postfix.error().cause));
    return Expression{std::move(*postfix), location};
}

} // namespace gridtune::bulletml
