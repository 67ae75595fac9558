#include "core/targets/parameter.hpp"

#include "core/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace gridtune {
namespace {

template <class Item>
std::string namesOf(std::span<const Item> items)
{
    std::string names;
    for (const Item& item : items)
        names.append(names.empty() ? "" : ", ").append(item.name);
    return names;
}

std::string boundText(double bound)
{
    return bound == std::floor(bound) ? withCommas(static_cast<std::uint64_t>(bound))
                                      : fmt::format("{:f}", bound);
}

} // namespace

Result<ParameterValue> Parameter::check(const ParameterValue& value) const
{
    if (scale == Scale::Any)
        return value;
    if (scale == Scale::Words) {
        for (const Word& word : words) {
            if (inLowerCase(word.name) == inLowerCase(value.text()))
                return ParameterValue(word.name);
        }
        return fail(inQuotes(value.text()) + " is not one of: " + namesOf<Word>(words));
    }
    const bool isWhole = scale != Scale::Length;
    if (value.isNumber() && value.number() >= least && value.number() <= most &&
        (!isWhole || value.number() == std::floor(value.number())))
        return ParameterValue(value.number() + 0.0); // Without the sign of -0.
    return fail(fmt::format("must be a {} from {} to {}, and not {}", isWhole ? "whole number" : "number",
                            boundText(least), boundText(most),
                            value.isNumber() ? value.text() : inQuotes(value.text())));
}

Result<const Parameter*> findParameter(Parameters parameters, std::string_view name, std::string_view owner)
{
    // An adapter may have two names that differ only in style.
    auto found = std::ranges::find(parameters, name, &Parameter::name);
    if (found == parameters.end())
        found = std::ranges::find(parameters, withoutStyle(name),
                                  [](const Parameter& own) { return withoutStyle(own.name); });
    if (found != parameters.end())
        return &*found;
    return fail(
        fmt::format("{} has no parameter {}; {}", owner, inQuotes(name),
                    parameters.empty() ? "it has none" : "its parameters are: " + namesOf(parameters)));
}

Setting completed(Parameters parameters, const Setting& given)
{
    Setting setting;
    for (const Parameter& parameter : parameters) {
        const ParameterValue& value = valueOf(parameter, given);
        if (!parameter.isOptional || value != parameter.initial)
            setting.set(parameter.name, value);
    }
    return setting;
}

const ParameterValue& valueOf(const Parameter& parameter, const Setting& setting)
{
    const ParameterValue* value = setting.find(parameter.name);
    return value ? *value : parameter.initial;
}

Result<> checkSetting(Parameters parameters, const Setting& setting, std::string_view owner)
{
    for (const Setting::Entry& entry : setting) {
        const auto checked =
            findParameter(parameters, entry.name, owner).and_then([&](const Parameter* found) {
                return found->check(entry.value);
            });
        if (!checked)
            return fail(checked.error().cause, entry.name);
    }
    for (const Parameter& parameter : parameters) {
        const auto other = std::ranges::find(parameters, parameter.atMost, &Parameter::name);
        if (other == parameters.end())
            continue;
        const ParameterValue& bound = valueOf(*other, setting);
        if (valueOf(parameter, setting).number() > bound.number())
            return fail(fmt::format("{} must not exceed {}, which is {}", parameter.name, parameter.atMost,
                                    bound.text()),
                        parameter.name);
    }
    return {};
}

Parameter upkeepParameter(std::string_view initial)
{
    return {.name = std::string(upkeepName),
            .label = "Each frame",
            .noun = "upkeep",
            .help = "How the game keeps the structure up to date. It changes the cost, and not the results.",
            .scale = Parameter::Scale::Words,
            .words = {{std::string(rebuildWord), "Rebuild every frame"},
                      {std::string(updateWord), "Update what moved"}},
            .initial = initial,
            .changesCode = true};
}

} // namespace gridtune
