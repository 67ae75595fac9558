#include "core/tuning/sweep_range.hpp"

#include "core/base/limits.hpp"

#include <utility>

namespace gridtune {
namespace {

/// Half the size of a body, or less where the bodies are packed closer than that.
double leastLengthIn(const SceneSampler& sampler)
{
    const Scene& scene = sampler.playback().scene();
    const double spacing = longestSideOf(scene.world) / std::pow(sampler.size(), 1.0 / scene.dimensions());
    return sampler.bodyWidth() > 0 ? std::min(sampler.bodyWidth() / 2, spacing) : spacing / 16;
}

/// The powers of two and the lengths halfway between, from below the size of a body up to that of the world.
std::vector<ParameterValue> lengthsFor(const Parameter& parameter, const Workload& workload)
{
    const double side = workload.longestSide();
    double least = HUGE_VAL;
    for (const SceneSampler& sampler : workload.samplers())
        least = std::min(least, leastLengthIn(sampler));
    std::vector<ParameterValue> lengths;
    for (int power = std::ilogb(std::max(least, parameter.least)); std::ldexp(1.0, power) <= side; ++power) {
        for (const double length : {std::ldexp(1.0, power), std::ldexp(1.5, power)}) {
            if (parameter.check(length))
                lengths.emplace_back(length);
        }
    }
    return lengths;
}

std::vector<ParameterValue> valuesFor(const Parameter& parameter, const TuneOptions& options,
                                      const Workload& workload)
{
    if (const auto listed = std::ranges::find(options.listed, parameter.name, &ListedValues::name);
        listed != options.listed.end())
        return listed->values;
    return parameter.scale == Parameter::Scale::Length && !workload.samplers().empty()
               ? lengthsFor(parameter, workload)
               : parameter.sweep;
}

Sweep withScenes(Sweep sweep, const Workload& workload)
{
    if (workload.names().size() > 1) {
        std::vector<Sweep> scenes;
        for (const std::string& name : workload.names())
            scenes.emplace_back(sweep).sceneName = name;
        sweep.scenes = std::move(scenes);
    }
    int frames = 0;
    for (std::size_t index = 0; index < workload.samplers().size(); ++index) {
        Sweep& part = sweep.parts()[index];
        part.frameLoads = workload.samplers()[index].loads();
        part.frameCount = workload.samplers()[index].playback().frameCount();
        frames += part.frameCount;
    }
    sweep.frameCount = frames;
    return sweep;
}

} // namespace

Result<Sweep> planSweep(const TargetKind* target, Parameters parameters, const Setting& current,
                        const TuneOptions& options, const Workload& workload)
{
    Sweep sweep{.target = target, .parameters = {parameters.begin(), parameters.end()}, .options = options};
    std::vector<Setting> settings{current};
    for (Parameter& parameter : sweep.parameters) {
        const std::vector<ParameterValue> values = valuesFor(parameter, options, workload);
        if (values.empty())
            continue;
        if (settings.size() * values.size() > limits::sweptSettings)
            return fail(overLimit(limits::sweptSettings, "settings in a sweep"));
        parameter.sweep = values;
        sweep.axes.push_back({parameter, values});
        for (const Setting& setting : std::exchange(settings, {})) {
            for (const ParameterValue& value : values)
                settings.push_back(completed(parameters, setting.with(parameter.name, value)));
        }
    }
    for (const Setting& setting : {current, options.extra.value_or(current)}) {
        if (std::ranges::count(settings, setting) == 0)
            settings.push_back(setting);
    }
    for (Setting& setting : settings) {
        const auto checked = checkSetting(parameters, setting, target ? target->name : "the program");
        sweep.rows.push_back(
            {.setting = std::move(setting), .problem = checked ? "" : checked.error().cause});
    }
    return withScenes(std::move(sweep), workload);
}

} // namespace gridtune
