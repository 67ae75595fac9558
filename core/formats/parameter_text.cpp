#include "core/formats/parameter_text.hpp"

#include "core/base/limits.hpp"
#include "core/formats/text/field.hpp"
#include "core/formats/text/words.hpp"
#include "core/targets/trees/tree_setting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gridtune {
namespace {

struct ShortForm {
    std::string_view option;
    std::string_view parameter;
};

/// For each parameter, the one that sets it comes first.
constexpr auto shortForms = std::to_array<ShortForm>({
    {"--depth", maxDepthName},
    {"--depths", maxDepthName},
    {"--limit", cellLimitName},
    {"--limits", cellLimitName},
});

/// Empty unless another target has the parameter.
std::string hintAtOwnersOf(std::string_view name)
{
    std::vector<std::string_view> owners;
    for (const TargetKind& kind : targetKinds()) {
        if (findParameter(kind.parameters, name, kind.name))
            owners.push_back(kind.name);
    }
    return owners.empty() ? "" : fmt::format("it needs another --target: {}", fmt::join(owners, ", "));
}

/// Nothing unless it is two whole numbers with a dash between.
std::optional<std::pair<int, int>> parseRange(std::string_view text)
{
    const std::size_t dash = text.find('-', 1);
    if (dash == std::string_view::npos)
        return std::nullopt;
    const auto first = parseWhole(trimmed(text.substr(0, dash)));
    const auto last = parseWhole(trimmed(text.substr(dash + 1)));
    return first && last ? std::optional(std::pair(*first, *last)) : std::nullopt;
}

} // namespace

std::optional<std::string_view> parameterBehind(std::string_view option)
{
    const auto* const form = std::ranges::find(shortForms, option, &ShortForm::option);
    return form == shortForms.end() ? std::nullopt : std::optional(form->parameter);
}

Result<Assignment> parseAssignment(std::string_view option, std::string_view text)
{
    if (const auto parameter = parameterBehind(option))
        return Assignment{std::string(*parameter), std::string(trimmed(text)), std::string(option)};
    const std::size_t equals = text.find('=');
    const std::string_view name = trimmed(text.substr(0, equals));
    const std::string_view value = equals == std::string_view::npos ? "" : trimmed(text.substr(equals + 1));
    if (name.empty() || value.empty())
        return fail(inQuotes(text) + " is not a name, = and a value, such as cell_size=32");
    return Assignment{std::string(name), std::string(value), std::string(option)};
}

Result<const TargetKind*> targetCalled(std::string_view name)
{
    const auto found = std::ranges::find(targetKinds(), withoutStyle(name),
                                         [](const TargetKind& kind) { return withoutStyle(kind.name); });
    return found == targetKinds().end() ? findTarget(name) : &*found;
}

Result<const Parameter*> parameterOf(const TargetKind& kind, std::string_view name)
{
    return findParameter(kind.parameters, name, kind.name).map_error([&](Error error) {
        error.remedy = hintAtOwnersOf(name);
        return error;
    });
}

Result<Setting::Entry> entryTakenBy(const TargetKind& kind, std::string_view name,
                                    const ParameterValue& value)
{
    const auto parameter = parameterOf(kind, name);
    if (!parameter)
        return fail(parameter.error());
    const std::string& ownName = (*parameter)->name;
    const auto checked = (*parameter)->check(value);
    if (!checked)
        return fail(fmt::format("for {}, {} {}", kind.name, ownName, checked.error().cause));
    if (!kind.asRead(completed(kind.parameters, {}).with(ownName, *checked)).has(ownName, *checked))
        return fail(fmt::format("{} reads a {} of {} as its default", kind.name, ownName, checked->text()));
    return Setting::Entry{ownName, *checked};
}

ParameterValue numberOrWord(std::string_view text)
{
    const auto number = parseAmount(text);
    return number ? ParameterValue(*number) : ParameterValue(text);
}

Result<ParameterValue> parseValue(const Parameter& parameter, std::string_view text)
{
    const auto number = parseAmount(text);
    if (!number && isNumber(text) && parameter.scale != Parameter::Scale::Any)
        return fail(number.error());
    return parameter.check(numberOrWord(text));
}

Result<std::vector<std::string>> expandList(std::string_view text)
{
    std::vector<std::string> items;
    for (const std::string_view part : splitAt(text, ',')) {
        if (part.empty())
            return fail(inQuotes(text) + " has an empty value; give values and ranges, such as 2-5,8");
        const auto range = parseRange(part);
        if (!range) {
            items.emplace_back(part);
            continue;
        }
        const auto [first, last] = *range;
        if (first > last)
            return fail(inQuotes(part) + " runs backward; put the lower number first");
        for (std::int64_t value = first; value <= last && items.size() <= limits::sweptSettings; ++value)
            items.push_back(std::to_string(value));
    }
    if (items.size() > limits::sweptSettings)
        return fail(overLimit(limits::sweptSettings, "settings in a sweep"));
    return items;
}

std::string placeOf(std::string_view option, const Parameter& parameter)
{
    return parameterBehind(option) ? std::string(option) : fmt::format("{} {}", option, parameter.name);
}

Result<> assign(TargetChoice& choice, const Assignment& assignment)
{
    auto parameter = parameterOf(kindOf(choice), assignment.name);
    if (!parameter) {
        parameter.error().place = assignment.option;
        return fail(parameter.error());
    }
    const auto value = parseValue(**parameter, assignment.text);
    if (!value)
        return fail(value.error().cause, placeOf(assignment.option, **parameter));
    choice.setting.set((*parameter)->name, *value);
    return {};
}

std::string optionsFor(const Setting& setting)
{
    std::vector<std::string> words;
    for (const auto& [name, value] : setting) {
        const auto* const form = std::ranges::find(shortForms, name, &ShortForm::parameter);
        const bool isShort = form != shortForms.end();
        const std::string text = isShort ? value.text() : name + '=' + value.text();
        const bool isPlain = text.find_first_of(" \t\n\"'\\$`&|;<>()*?") == std::string::npos;
        words.emplace_back(isShort ? form->option : "--set");
        words.push_back(isPlain ? text : asOneWord(text));
    }
    return fmt::format("{}", fmt::join(words, " "));
}

std::string optionsFor(const TargetChoice& choice, const Setting& present)
{
    // An optional parameter that goes back to its default is in no complete setting.
    Setting setting = settingOf(choice);
    for (const Parameter& parameter : kindOf(choice).parameters) {
        if (present.find(parameter.name))
            setting.set(parameter.name, valueOf(parameter, choice.setting));
    }
    return fmt::format("--target {}{}{}", kindOf(choice).name, setting.empty() ? "" : " ",
                       optionsFor(setting));
}

} // namespace gridtune
