#include "app/code_config.hpp"

namespace gridtune::app {
namespace {

TargetChoice namedOrImpliedTarget(const Run& run)
{
    const auto named = findTarget(run.request.overrides.target.value_or(run.code->adapter.name()));
    if (!named)
        return run.scene->grid;
    TargetChoice choice = withTarget(run.scene->grid, **named);
    choice.target = (*named)->name;
    return choice;
}

Result<> checkHoldsSweep(const TargetKind& kind, const SceneCode& code, std::span<const ListedValues> listed)
{
    bool sweepsAny = false;
    for (const Parameter& parameter : code.adapter.parameters()) {
        const auto list = std::ranges::find(listed, parameter.name, &ListedValues::name);
        std::vector<ParameterValue> values = list == listed.end() ? parameter.sweep : list->values;
        if (values.empty())
            continue;
        sweepsAny = true;
        values.push_back(valueOf(parameter, code.current));
        for (const ParameterValue& value : values) {
            if (const auto entry = entryTakenBy(kind, parameter.name, value); !entry)
                return fail(entry.error());
        }
    }
    return sweepsAny ? Result<>() : fail(code.adapter.name() + " sweeps none");
}

} // namespace

Result<TargetChoice> configTargetFor(const Run& run, std::span<const ListedValues> listed)
{
    TargetChoice choice = namedOrImpliedTarget(run);
    const auto holds = checkTarget({.world = run.scene->world, .grid = choice}).and_then([&] {
        return checkHoldsSweep(kindOf(choice), *run.code, listed);
    });
    if (holds)
        return choice;
    const Error& error = holds.error();
    return fail(Error{.cause = "a config holds a target's parameters, and " + error.cause,
                      .place = "-o",
                      .remedy = error.remedy.empty() ? "use --json for the result" : error.remedy});
}

TargetChoice withValuesOf(TargetChoice choice, const Setting& setting)
{
    // An adapter with no upkeep can only rebuild.
    const Setting values = Setting().with(upkeepName, rebuildWord).with(setting);
    for (const auto& [name, value] : values) {
        if (const auto entry = entryTakenBy(kindOf(choice), name, value))
            choice.setting.set(entry->name, entry->value);
    }
    return choice;
}

} // namespace gridtune::app
