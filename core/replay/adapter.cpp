#include "core/replay/adapter.hpp"

#include "core/base/text.hpp"
#include "core/replay/language.hpp"
#include "core/targets/target_kind.hpp"

#include <fmt/format.h>

#include <utility>

namespace gridtune {
namespace {

const Parameter* parameterOfTarget(const TargetKind& kind, std::string_view name)
{
    return findParameter(kind.parameters, name, kind.name).value_or(nullptr);
}

/// A name that a target has too, such as max_depth, gets that target's label.
Parameter parameterOf(const DeclaredParameter& declared)
{
    Parameter parameter{.name = declared.name,
                        .label = declared.name,
                        .noun = declared.name,
                        .initial = declared.value,
                        .sweep = declared.sweep};
    if (declared.isFlag) {
        parameter.scale = Parameter::Scale::Words;
        parameter.words = {{"false", "false"}, {"true", "true"}};
    }
    for (const TargetKind& kind : targetKinds()) {
        if (const Parameter* known = parameterOfTarget(kind, declared.name)) {
            parameter.label = known->label;
            parameter.noun = known->noun;
        }
    }
    if (std::ranges::all_of(parameter.sweep, &ParameterValue::isNumber))
        std::ranges::sort(parameter.sweep, {}, &ParameterValue::number);
    return parameter;
}

/// A library that gridtune also has a model of takes the same values as the model.
Parameter parameterOf(const DeclaredParameter& declared, const TargetKind* model)
{
    const Parameter* known = model ? parameterOfTarget(*model, declared.name) : nullptr;
    if (!known)
        return parameterOf(declared);
    Parameter parameter = *known;
    parameter.initial = declared.value;
    parameter.sweep = declared.sweep;
    return parameter;
}

bool takesOnlyNumbers(const Parameter& parameter)
{
    return parameter.initial.isNumber() && std::ranges::all_of(parameter.sweep, &ParameterValue::isNumber);
}

/// They include `upkeep`, until the structure turns out to have no `remove`.
std::vector<Parameter> parametersOf(const Declaration& declaration, std::string_view adapterName)
{
    const TargetKind* model =
        findBuiltInAdapter(adapterName) ? findTarget(adapterName).value_or(nullptr) : nullptr;
    std::vector<Parameter> parameters;
    Parameter upkeep = upkeepParameter(rebuildWord);
    for (const DeclaredParameter& declared : declaration.parameters) {
        if (declared.name == upkeepName)
            upkeep.initial = declared.value;
        else
            parameters.push_back(parameterOf(declared, model));
    }
    parameters.insert(std::ranges::find(parameters, true, &Parameter::isOptional), std::move(upkeep));
    return parameters;
}

std::string nameOf(const AdapterSource& source)
{
    const BuiltInAdapter* builtIn = findBuiltInAdapter(source.name);
    return builtIn ? std::string(builtIn->name) : std::filesystem::path(source.name).filename().string();
}

/// What the scene says of the code's setting.
Setting settingIn(const Scene& scene, const AdapterSource& source)
{
    if (source.dropIn)
        return &kindOf(scene.grid) == source.dropIn->target ? scene.grid.setting : Setting();
    return scene.recording ? scene.recording->source->tree().parameters : Setting();
}

} // namespace

Adapter::Adapter(std::shared_ptr<const Harness> harness, AdapterSource source)
    : m_harness(std::move(harness)),
      m_source(std::move(source)),
      m_name(nameOf(m_source)),
      m_parameters(m_source.dropIn ? m_source.dropIn->target->parameters
                                   : parametersOf(m_harness->declaration(), m_name))
{
}

Result<Adapter> Adapter::load(const AdapterSource& source, const Scene& scene, const Setting& given,
                              const std::stop_token& stop)
{
    return openHarness(source, stop, suppliedFilesOf(source, scene))
        .and_then([&](std::unique_ptr<Harness>&& harness) {
            return of(std::move(harness), source, scene, given, stop);
        });
}

Result<Adapter> Adapter::of(std::shared_ptr<const Harness> harness, AdapterSource source, const Scene& scene,
                            const Setting& given, const std::stop_token& stop)
{
    Adapter adapter(std::move(harness), std::move(source));
    const auto loaded = adapter.take(settingIn(scene, adapter.source()), given)
                            .and_then([&] { return adapter.learnCalls(scene.world, stop); })
                            .and_then([&] { return adapter.settleParameters(given); });
    if (!loaded) {
        const Error& error = loaded.error();
        return fail(error.cause.starts_with(adapter.name()) ? error : error.inFile(adapter.name()));
    }
    return adapter;
}

Result<Setting::Entry> Adapter::check(std::string_view name, const ParameterValue& value) const
{
    const auto found = findParameter(m_parameters, name, m_name);
    if (!found)
        return fail(found.error());
    const Parameter& parameter = **found;
    const auto checked = parameter.check(value);
    if (!checked)
        return fail(checked.error().cause, parameter.name);
    if (takesOnlyNumbers(parameter) && !value.isNumber())
        return fail("must be a number, and not " + inQuotes(value.text()), parameter.name);
    // The word "8" reads as a number on a command line.
    const auto declared = std::ranges::find(parameter.sweep, checked->text(), &ParameterValue::text);
    return Setting::Entry{parameter.name, declared == parameter.sweep.end() ? *checked : *declared};
}

Setting Adapter::withAccepted(Setting setting, const Setting& values,
                              const std::function<void(const Setting::Entry&, const Error&)>& refuse) const
{
    for (const Setting::Entry& given : values) {
        if (const auto entry = check(given.name, given.value))
            setting.set(entry->name, entry->value);
        else if (refuse)
            refuse(given, entry.error());
    }
    return completed(m_parameters, setting);
}

Result<> Adapter::take(const Setting& recorded, const Setting& given)
{
    const auto isOwn = [&](const Setting::Entry& entry) {
        return findParameter(m_parameters, entry.name, m_name).has_value();
    };
    m_current = withAccepted({}, recorded, [&](const Setting::Entry& entry, const Error& error) {
        if (isOwn(entry) || !findBuiltInAdapter(m_name))
            m_warnings.push_back("a value of the recording's first line is not used: " + error.message());
    });
    // The declared upkeep has not been checked yet. An unknown name waits until the list of names is certain.
    const Setting declared{{std::string(upkeepName), *m_current.find(upkeepName)}};
    Result<> taken;
    m_current = withAccepted(m_current, declared.with(given), [&](const auto& entry, const Error& error) {
        if (taken && isOwn(entry))
            taken = fail(error);
    });
    return taken.and_then([&] { return checkSetting(m_parameters, m_current, m_name); });
}

Result<> Adapter::learnCalls(const Bounds& world, const std::stop_token& stop)
{
    const ReplayJob job{.world = world,
                        .steps = {{static_cast<double>(Operation::Create)}},
                        .laps = {{.setting = m_current, .plays = {Play{}}}}};
    const auto results = m_harness->run(job, [](double) {}, stop);
    if (!results)
        return fail(results.error());
    if (const auto& failure = results->front().failure)
        return fail(errorOf(*failure, m_name));
    m_calls = results->front().calls;
    return {};
}

Result<> Adapter::settleParameters(const Setting& given)
{
    const bool cannotUpdate = !m_calls.remove && updatesInPlace(m_current);
    if (!m_calls.remove) {
        m_current.erase(upkeepName);
        std::erase_if(m_parameters, [](const Parameter& parameter) { return parameter.name == upkeepName; });
    }
    for (const auto& [name, value] : given) {
        const bool isUpkeep = inLowerCase(name) == upkeepName;
        if (isUpkeep && cannotUpdate)
            return fail("upkeep=update needs a structure that has remove, and this one has none");
        if (const auto found = findParameter(m_parameters, name, m_name); !found && !isUpkeep)
            return fail(found.error());
    }
    if (cannotUpdate)
        m_warnings.push_back(fmt::format(
            "the game updates its structure, but {} has no remove, so the replay rebuilds it in every frame",
            m_name));
    return {};
}

} // namespace gridtune
