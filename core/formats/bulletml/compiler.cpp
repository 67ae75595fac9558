#include "core/formats/bulletml/compiler.hpp"

#include "core/base/names.hpp"
#include "core/formats/bulletml/expression_parser.hpp"
#include "core/formats/bulletml/grammar.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace gridtune::bulletml {
namespace {

constexpr Names<Basis, 4> basisNames{{"aim", "absolute", "relative", "sequence"}};
constexpr Names<Quantity, 4> quantityNames{{"direction", "speed", "horizontal", "vertical"}};
constexpr std::string_view referenceSuffix = "Ref";

/// "action" for an <action> and for an <actionRef>.
std::string_view kindOf(const Element& element)
{
    const std::string_view name = element.name();
    return name.substr(0, name.find(referenceSuffix));
}

bool isDefinition(const Element& element)
{
    return element.name() == "action" || element.name() == "fire" || element.name() == "bullet";
}

bool isTop(const Element& element)
{
    const std::string* label = element.attribute("label");
    return element.name() == "action" && label && label->starts_with("top");
}

const Element& childOfKind(const Element& element, std::string_view kind)
{
    return *std::ranges::find(element.children, kind, kindOf);
}

std::size_t parametersUsedBy(const Expression& expression)
{
    std::size_t count = 0;
    for (const Token& token : expression.postfix)
        count = std::max(count, token.kind == Token::Kind::Parameter ? token.parameter + 1 : 0);
    return count;
}

/// A survey first numbers the definitions, so that a reference can point forward. It keeps the first error.
class Compiler {
public:
    Result<Program> compile(const Element& root)
    {
        survey(root);
        Program program{.isHorizontal = root.attribute("type") && *root.attribute("type") == "horizontal"};
        for (const Element* element : m_elements["action"])
            program.actions.push_back(action(*element));
        for (const Element* element : m_elements["fire"])
            program.fires.push_back(
                {launch(*element), use(childOfKind(*element, "bullet")), element->location});
        for (const Element* element : m_elements["bullet"])
            program.bullets.push_back(bullet(*element));
        program.tops = tops(root);
        if (m_error)
            return fail(*m_error);
        return program;
    }

private:
    struct Definition {
        std::size_t index = 0;
        std::size_t parameters = 0; ///< How many it needs.
    };

    /// Returns the highest parameter that is used within the element.
    std::size_t survey(const Element& element)
    {
        if (holdsNumber(element))
            return parametersUsedBy(m_expressions[&element] = parsed(element));
        if (isDefinition(element))
            define(element);
        std::size_t parameters = 0;
        for (const Element& child : element.children)
            parameters = std::max(parameters, survey(child));
        if (isDefinition(element))
            m_definitions[&element].parameters = parameters;
        return parameters;
    }

    Expression parsed(const Element& element)
    {
        auto expression = parseExpression(element.text, element.location);
        if (!expression)
            reject(element, expression.error().cause);
        return std::move(expression).value_or(Expression{});
    }

    void define(const Element& element)
    {
        std::vector<const Element*>& others = m_elements[element.name()];
        m_definitions[&element].index = others.size();
        others.push_back(&element);
        // A repeated label refers to its last definition, as in libbulletml.
        if (const std::string* label = element.attribute("label"))
            m_labels[{element.name(), *label}] = &element;
    }

    std::vector<Use> tops(const Element& root)
    {
        std::vector<Use> uses;
        for (const Element& element : root.children) {
            if (!isTop(element))
                continue;
            uses.push_back(use(element));
            if (const std::size_t used = m_definitions[&element].parameters; used > 0)
                reject(element, fmt::format("a top action is given no parameters, but this uses ${}", used));
        }
        if (uses.empty())
            reject(root, "there is nothing to play: no <action> in it has a label that starts with \"top\"");
        return uses;
    }

    Use use(const Element& element)
    {
        if (isDefinition(element))
            return {m_definitions[&element].index};
        const std::string& label = *element.attribute("label");
        const auto target = m_labels.find({kindOf(element), label});
        if (target == m_labels.end()) {
            reject(element, fmt::format("no <{}> has the label {}", kindOf(element), inQuotes(label)));
            return {};
        }
        const Definition& definition = m_definitions[target->second];
        if (element.children.size() < definition.parameters)
            reject(element, fmt::format("{} uses ${}, but is given {} <param>", inQuotes(label),
                                        definition.parameters, element.children.size()));
        std::vector<Expression> parameters;
        parameters.reserve(element.children.size());
        for (const Element& child : element.children)
            parameters.push_back(number(child));
        return {definition.index, std::move(parameters)};
    }

    Action action(const Element& element)
    {
        Action action{.location = element.location};
        for (const Element& child : element.children)
            action.commands.push_back(command(child));
        return action;
    }

    Command command(const Element& element)
    {
        const std::string_view kind = kindOf(element);
        if (kind == "fire")
            return Shoot{use(element)};
        if (kind == "action")
            return Repeat{std::nullopt, use(element)};
        if (kind == "repeat")
            return Repeat{number(*element.child("times")), use(childOfKind(element, "action"))};
        if (kind == "wait")
            return Wait{number(element)};
        if (kind == "vanish")
            return Vanish{};
        return steer(element);
    }

    Steer steer(const Element& element)
    {
        Steer steer{{}, number(*element.child("term"))};
        for (const Element& child : element.children) {
            if (const auto quantity = quantityNames.parse(child.name()))
                steer.goals.emplace_back(*quantity, *amount(&child));
        }
        return steer;
    }

    BulletKind bullet(const Element& element)
    {
        BulletKind bullet{launch(element)};
        for (const Element& child : element.children) {
            if (kindOf(child) == "action")
                bullet.actions.push_back(use(child));
        }
        return bullet;
    }

    Launch launch(const Element& element)
    {
        return {amount(element.child("direction")), amount(element.child("speed"))};
    }

    std::optional<Amount> amount(const Element* element)
    {
        if (!element)
            return std::nullopt;
        const std::string* type = element->attribute("type");
        const Basis usual = element->name() == "direction" ? Basis::Aim : Basis::Absolute;
        return Amount{type ? *basisNames.parse(*type) : usual, number(*element)};
    }

    Expression number(const Element& element) { return std::move(m_expressions[&element]); }

    void reject(const Element& element, std::string cause)
    {
        if (!m_error)
            m_error = element.location.error(std::move(cause));
    }

    std::map<std::string_view, std::vector<const Element*>> m_elements; ///< The definitions of each kind.
    std::map<std::pair<std::string_view, std::string_view>, const Element*> m_labels; ///< By kind and label.
    std::unordered_map<const Element*, Definition> m_definitions;
    std::unordered_map<const Element*, Expression> m_expressions;
    std::optional<Error> m_error;
};

} // namespace

Result<Program> compile(const Element& root)
{
    return Compiler().compile(root);
}

} // namespace gridtune::bulletml
