#include "core/teaching/lesson.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridtune {
namespace {

std::string textOf(const FactValue& value)
{
    if (const auto* text = std::get_if<std::string>(&value))
        return *text;
    const double number = std::get<double>(value);
    if (number >= 0 && number < 1e15 && (number >= 100 || number == std::floor(number)))
        return withCommas(std::llround(number));
    return fmt::format("{:.3g}", number);
}

/// The name in the braces that `text` starts with. Empty if they hold anything else.
std::string_view nameAtStart(std::string_view text)
{
    const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", 1);
    return text.starts_with('{') && end < text.size() && text[end] == '}' ? text.substr(1, end - 1) : "";
}

} // namespace

Result<LiveText> LiveText::parse(std::string_view text)
{
    LiveText parsed;
    while (!text.empty()) {
        const std::string_view name = nameAtStart(text);
        const std::size_t size = name.empty() ? std::min(text.find('{', 1), text.size()) : name.size() + 2;
        if (name.empty())
            parsed.m_parts.emplace_back(std::string(text.substr(0, size)));
        else if (const auto fact = findNamed(facts(), name, "fact"))
            parsed.m_parts.emplace_back(*fact);
        else
            return fail(fact.error());
        text.remove_prefix(size);
    }
    return parsed;
}

std::string LiveText::in(const Situation* situation) const
{
    std::string text;
    for (const auto& part : m_parts) {
        if (const auto* plain = std::get_if<std::string>(&part)) {
            text += *plain;
        } else {
            const auto value = situation ? std::get<const Fact*>(part)->read(*situation) : std::nullopt;
            text += value ? textOf(*value) : "…";
        }
    }
    return text;
}

bool Condition::holdsIn(const Situation& situation) const
{
    const std::optional<FactValue> value = fact->read(situation);
    return value && (!is || *value == *is) && (!atLeast || std::get<double>(*value) >= *atLeast) &&
           (!atMost || std::get<double>(*value) <= *atMost);
}

bool Task::isMetIn(const Situation& situation) const
{
    return std::ranges::all_of(conditions, [&](const Condition& one) { return one.holdsIn(situation); });
}

} // namespace gridtune
