#include "core/formats/bulletml/grammar.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace gridtune::bulletml {
namespace {

using Words = std::vector<std::string_view>;

enum class Count { One, AtMostOne, Any };
enum class Label { None, Optional, Required };

/// Children with any of these names.
struct Part {
    Words names;
    Count count;
};

struct Rule {
    std::vector<Part> parts{};
    Label label = Label::None;
    Words types{};
    bool isNumber = false;
};

const std::map<std::string_view, Rule>& rules()
{
    using enum Count;
    static const Part direction{{"direction"}, AtMostOne};
    static const Part speed{{"speed"}, AtMostOne};
    static const Part term{{"term"}, One};
    static const Words actions{"action", "actionRef"};
    static const Words commands{"repeat", "fire", "fireRef", "changeSpeed", "changeDirection",
                                "accel",  "wait", "vanish",  "action",      "actionRef"};
    static const Rule reference{{{{"param"}, Any}}, Label::Required};
    static const Rule number{.isNumber = true};
    static const Rule amount{.types = {"absolute", "relative", "sequence"}, .isNumber = true};
    static const std::map<std::string_view, Rule> all{
        {"bulletml",
         {{{{"bullet", "action", "fire"}, Any}}, Label::None, {"none", "vertical", "horizontal"}}},
        {"bullet", {{direction, speed, {actions, Any}}, Label::Optional}},
        {"action", {{{commands, Any}}, Label::Optional}},
        {"fire", {{direction, speed, {{"bullet", "bulletRef"}, One}}, Label::Optional}},
        {"changeDirection", {{{{"direction"}, One}, term}}},
        {"changeSpeed", {{{{"speed"}, One}, term}}},
        {"accel", {{{{"horizontal"}, AtMostOne}, {{"vertical"}, AtMostOne}, term}}},
        {"repeat", {{{{"times"}, One}, {actions, One}}}},
        {"vanish", {}},
        {"bulletRef", reference},
        {"actionRef", reference},
        {"fireRef", reference},
        {"direction", {.types = {"aim", "absolute", "relative", "sequence"}, .isNumber = true}},
        {"speed", amount},
        {"horizontal", amount},
        {"vertical", amount},
        {"wait", number},
        {"term", number},
        {"times", number},
        {"param", number},
    };
    return all;
}

bool isAmong(std::string_view word, const Words& words)
{
    return std::ranges::find(words, word) != words.end();
}

Result<> checkAttributes(const Element& element, const Rule& rule)
{
    const Location& here = element.location;
    for (const auto& [key, value] : element.attributes) {
        const bool isKnown =
            key == "label" ? rule.label != Label::None : key == "type" && !rule.types.empty();
        if (!isKnown)
            return fail(here.error(fmt::format("it can have no attribute {}", inQuotes(key))));
        if (key == "type" && !isAmong(value, rule.types))
            return fail(here.error(
                fmt::format("the type {} is not one of: {}", inQuotes(value), fmt::join(rule.types, ", "))));
    }
    if (rule.label == Label::Required && !element.attribute("label"))
        return fail(here.error("the label is missing"));
    return {};
}

Result<> checkText(const Element& element, const Rule& rule)
{
    const std::string_view text = element.text;
    const std::size_t start = text.find_first_not_of(xmlSpaces);
    if (rule.isNumber || start == std::string_view::npos)
        return {};
    const std::string_view stray = text.substr(start, text.find_last_not_of(xmlSpaces) + 1 - start);
    return fail(element.location.error(fmt::format("the text {} has no place here", inQuotes(stray))));
}

Result<> checkPlace(const Element& child, const Element& parent, const Rule& rule)
{
    if (!rules().contains(child.name()))
        return fail(child.location.error("BulletML has no such element"));
    if (std::ranges::none_of(rule.parts, [&](const Part& part) { return isAmong(child.name(), part.names); }))
        return fail(child.location.error(fmt::format("it has no place in <{}>", parent.name())));
    return {};
}

Result<> checkCounts(const Element& element, const Rule& rule)
{
    for (const Part& part : rule.parts) {
        const auto count = std::ranges::count_if(
            element.children, [&](const Element& child) { return isAmong(child.name(), part.names); });
        if ((count == 0 && part.count == Count::One) || (count > 1 && part.count != Count::Any))
            return fail(
                element.location.error(fmt::format("it {} one <{}>, not {}", count == 0 ? "needs" : "takes",
                                                   fmt::join(part.names, "> or <"), count)));
    }
    return {};
}

Result<> check(const Element& element)
{
    const Rule& rule = rules().at(element.name());
    Result<> checked = checkAttributes(element, rule).and_then([&] { return checkText(element, rule); });
    for (auto child = element.children.begin(); checked && child != element.children.end(); ++child)
        checked = checkPlace(*child, element, rule).and_then([&] { return check(*child); });
    return checked.and_then([&] { return checkCounts(element, rule); });
}

} // namespace

Result<> checkGrammar(const Element& root)
{
    if (root.name() != "bulletml")
        return fail(root.location.error("this is not BulletML, whose root is <bulletml>"));
    return check(root);
}

bool holdsNumber(const Element& element)
{
    return rules().at(element.name()).isNumber;
}

} // namespace gridtune::bulletml
