#include "ui/simulation/adapter_settings.hpp"

#include "ui/document/setting_edits.hpp"

namespace gridtune::ui {

bool differOnlyInSwept(Parameters parameters, const Setting& a, const Setting& b)
{
    return std::ranges::all_of(parameters, [&](const Parameter& parameter) {
        return parameter.isSwept() || valueOf(parameter, a) == valueOf(parameter, b);
    });
}

Setting allValuesOf(Parameters parameters, const Setting& setting)
{
    Setting values;
    for (const Parameter& parameter : parameters)
        values.set(parameter.name, valueOf(parameter, setting));
    return values;
}

Setting withAccepted(Setting setting, const Setting& values, const Adapter& adapter)
{
    for (const auto& [name, value] : values) {
        if (const auto entry = adapter.check(name, value))
            setting.set(entry->name, entry->value);
    }
    return completed(adapter.parameters(), setting);
}

std::optional<TargetChoice> counterpartIn(const TargetChoice& own, Parameters parameters,
                                          const Setting& setting)
{
    const TargetKind& kind = kindOf(own);
    Setting values = allValuesOf(parameters, setting);
    // It changes no cell, so a target may lack it.
    if (!findParameter(kind.parameters, upkeepName, kind.name))
        values.erase(upkeepName);
    TargetChoice choice = withValues(own, values);
    const auto isTaken = [&](const Setting::Entry& entry) {
        const auto same = std::ranges::find(kind.parameters, entry.name, &Parameter::name);
        return same != kind.parameters.end() && same->check(entry.value).has_value();
    };
    const auto shapesCells = [](const Setting::Entry& entry) { return entry.name != upkeepName; };
    if (std::ranges::none_of(values, shapesCells) || !std::ranges::all_of(values, isTaken) ||
        !checkSetting(kind.parameters, settingOf(choice), kind.name))
        return std::nullopt;
    return choice;
}

} // namespace gridtune::ui
