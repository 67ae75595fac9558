#include "core/formats/choice_json.hpp"

#include "core/formats/json/json_reader.hpp"
#include "core/formats/parameter_text.hpp"
#include "core/targets/trees/tree_setting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gridtune {
namespace {

constexpr std::array treeKeys{maxDepthName, cellLimitName};

std::string parameterListOf(const TargetKind& kind)
{
    std::vector<std::string_view> names;
    names.reserve(kind.parameters.size());
    for (const Parameter& parameter : kind.parameters)
        names.emplace_back(parameter.name);
    return names.empty() ? fmt::format("{} has no parameters", kind.name)
                         : fmt::format("the parameters of {} are: {}", kind.name, fmt::join(names, ", "));
}

ParameterValue readValue(const JsonValue& json, const Parameter& parameter)
{
    const bool isWord = parameter.scale == Parameter::Scale::Words;
    const auto value = parameter.check(isWord ? ParameterValue(json.text()) : ParameterValue(json.number()));
    if (!value)
        json.reject(value.error().cause);
    return value.value_or(parameter.initial);
}

void readSetting(const JsonValue& json, TargetChoice& choice)
{
    for (const Parameter& parameter : kindOf(choice).parameters) {
        if (const JsonValue value = json[parameter.name.c_str()])
            choice.setting.set(parameter.name, readValue(value, parameter));
    }
}

/// Values that are each in range may still contradict each other.
void checkTogether(const JsonValue& json, const TargetChoice& choice)
{
    const TargetKind& kind = kindOf(choice);
    if (const auto checked = checkSetting(kind.parameters, choice.setting, kind.name); !checked) {
        const JsonValue value = json[checked.error().place.c_str()];
        (value ? value : json).reject(checked.error().cause);
    }
}

} // namespace

void readTarget(const JsonValue& json, Scene& scene)
{
    const JsonValue target = json["target"];
    if (!target)
        return;
    const auto fits = targetCalled(target.text()).and_then([&](const TargetKind* kind) {
        return checkTarget({.world = scene.world, .grid = {std::string(kind->name)}}).map([&] {
            return kind;
        });
    });
    if (!fits) {
        target.reject(fits.error().cause);
        return;
    }
    const Setting before = std::exchange(scene.grid, {std::string((*fits)->name)}).setting;
    for (const Parameter& parameter : (*fits)->parameters) {
        if (const ParameterValue* value = before.find(parameter.name))
            scene.grid.setting.set(parameter.name, *value);
    }
}

void readTargetChoice(const JsonValue& json, Scene& scene)
{
    readTarget(json, scene);
    readSetting(json, scene.grid);
    checkTogether(json, scene.grid);
    json.explainUnknownKeys(parameterListOf(kindOf(scene.grid)));
}

void readConfigChoice(const JsonValue& root, Scene& scene)
{
    readTarget(root, scene);
    const TargetKind& kind = kindOf(scene.grid);
    const JsonValue parameters = root["parameters"];
    readSetting(parameters, scene.grid);
    for (const auto& [name, value] : parameters.unknownMembers())
        parameters[name.c_str()].reject("there is no such parameter; " + parameterListOf(kind));

    for (const Parameter& parameter : kind.parameters) {
        if (std::ranges::count(treeKeys, parameter.name) == 0)
            continue;
        const JsonValue json = root[parameter.name.c_str()];
        if (!json)
            continue;
        const ParameterValue value = readValue(json, parameter);
        if (const ParameterValue* other = scene.grid.setting.find(parameter.name); other && *other != value)
            json.reject(fmt::format(R"(it is {} here, and {} in "parameters"; change both, or remove one)",
                                    value.text(), other->text()));
        scene.grid.setting.set(parameter.name, value);
    }
    checkTogether(parameters ? parameters : root, scene.grid);
}

std::string valueJson(const ParameterValue& value)
{
    return value.isNumber() ? value.text() : jsonString(value.text());
}

JsonObject settingJson(const Setting& setting)
{
    JsonObject json;
    for (const auto& [name, value] : setting)
        json.addEscaped(name, valueJson(value));
    return json;
}

void addTreeKeys(JsonObject& json, const Setting& setting)
{
    for (const std::string_view key : treeKeys) {
        if (const ParameterValue* value = setting.find(key))
            json.add(key, valueJson(*value));
    }
}

JsonObject choiceJson(const TargetChoice& choice)
{
    JsonObject json;
    if (!choice.target.empty())
        json.add("target", jsonString(choice.target));
    for (const Parameter& parameter : kindOf(choice).parameters) {
        if (const ParameterValue* value = choice.setting.find(parameter.name))
            json.add(parameter.name, valueJson(*value));
    }
    return json;
}

} // namespace gridtune
