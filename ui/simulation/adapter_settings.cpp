#include "ui/simulation/adapter_settings.hpp"

#include "core/formats/parameter_text.hpp"
#include "core/scene/editing/object_changes.hpp"
#include "ui/document/setting_edits.hpp"

namespace gridtune::ui {

bool haveSameReplay(const TunedScenes& a, const TunedScenes& b)
{
    return std::ranges::equal(a, b, [](const TunedScene& one, const TunedScene& other) {
        Scene rest = withoutObjects(*one.scene);
        rest.grid = other.scene->grid;
        rest.volume = other.scene->volume;
        rest.comparison = other.scene->comparison;
        rest.otherScenes = other.scene->otherScenes;
        return rest == withoutObjects(*other.scene) && one.scene->objects == other.scene->objects;
    });
}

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

std::optional<TargetChoice> counterpartIn(const TargetChoice& own, Parameters parameters,
                                          const Setting& setting)
{
    const TargetKind& kind = kindOf(own);
    Setting values = allValuesOf(parameters, setting);
    // It changes no cell, so a target may lack it.
    if (!findParameter(kind.parameters, upkeepName, kind.name))
        values.erase(upkeepName);
    Setting taken;
    for (const auto& [name, value] : values) {
        const auto entry = entryTakenBy(kind, name, value);
        if (!entry)
            return std::nullopt;
        taken.set(entry->name, entry->value);
    }
    TargetChoice choice = withValues(own, taken);
    const auto shapesCells = [](const Setting::Entry& entry) { return entry.name != upkeepName; };
    if (std::ranges::none_of(taken, shapesCells) ||
        !checkSetting(kind.parameters, settingOf(choice), kind.name))
        return std::nullopt;
    return choice;
}

} // namespace gridtune::ui
