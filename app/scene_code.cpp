#include "app/scene_code.hpp"

#include "core/formats/text/field.hpp"
#include "core/replay/language.hpp"

#include <fmt/format.h>

namespace gridtune::app {
namespace {

std::string textOfOption(const Request& request, const std::string& name)
{
    return request.options.contains(name) ? request.options.at(name) : "";
}

Result<AdapterSource> adapterSourceOf(const Request& request)
{
    return timeoutOf(request).map([&](double timeout) {
        return AdapterSource{.name = request.options.at("--adapter"),
                             .runtime = textOfOption(request, "--runtime"),
                             .timeout = timeout};
    });
}

Setting givenSetting(const Request& request)
{
    Setting given;
    for (const Assignment& assignment : request.overrides.parameters) {
        // The last of several spellings wins.
        given.erase(assignment.name);
        given.set(assignment.name, numberOrWord(assignment.text));
    }
    return given;
}

Setting withConfig(const Adapter& adapter, const Setting& fromConfig, const Setting& given)
{
    Setting setting = adapter.current();
    for (const auto& [name, value] : fromConfig) {
        const auto entry = adapter.check(name, value);
        const auto isSame = [&](const Setting::Entry& other) {
            return withoutStyle(other.name) == withoutStyle(entry->name);
        };
        if (entry && std::ranges::none_of(given, isSame))
            setting.set(entry->name, entry->value);
        else if (!entry && value != rebuildWord) // Any structure can be rebuilt.
            warn({fmt::format("{} in the config is ignored: {}", name, entry.error().cause)});
    }
    return setting;
}

} // namespace

std::vector<Option> withCodeOptions(std::vector<Option> own)
{
    own.push_back({"--adapter",
                   "Run your own code: a .mjs, .lua, .cs, .gd or .cpp file, or a library such as rbush",
                   "FILE|NAME"});
    own.push_back({"--runtime", "The program that runs or compiles the adapter, if not the one on the PATH",
                   "PROGRAM"});
    own.push_back({"--timeout",
                   "The most that your code may take to load, or for one frame or run; 60 by default",
                   "SECONDS"});
    return own;
}

bool namesCode(const Request& request)
{
    return request.options.contains("--adapter");
}

Result<> checkCodeOptions(const Request& request)
{
    const std::string& programOption = request.command->programOption;
    const bool namesProgram = request.options.contains(programOption);
    if (namesCode(request) && namesProgram)
        return fail("it and " + programOption + " are two ways to time your code; give one of them",
                    "--adapter");
    if (!namesCode(request) && request.options.contains("--runtime"))
        return fail("applies only to --adapter", "--runtime");
    if (!namesCode(request) && !namesProgram && request.options.contains("--timeout"))
        return fail("applies only to " + (programOption.empty() ? "" : programOption + " and ") + "--adapter",
                    "--timeout");
    if (namesCode(request) && textOfOption(request, "--adapter").empty())
        return fail("needs a file or a name", "--adapter");
    return timeoutOf(request).map([](double /*seconds*/) {});
}

std::vector<std::filesystem::path> codeFilesOf(const Request& request)
{
    const std::string adapter = textOfOption(request, "--adapter");
    return {findBuiltInAdapter(adapter) ? "" : adapter, textOfOption(request, "--runtime")};
}

Result<double> timeoutOf(const Request& request)
{
    constexpr double aDay = 86'400;
    if (!request.options.contains("--timeout"))
        return AdapterSource().timeout;
    return parseAmountBetween(request.options.at("--timeout"), 0.001, aDay).map_error([](const Error& error) {
        return Error{error.cause, "--timeout"};
    });
}

Result<SceneCode> loadCode(const Request& request, const Scene& scene, const Setting& fromConfig)
{
    const Setting given = givenSetting(request);
    return adapterSourceOf(request)
        .and_then([&](const AdapterSource& source) { return Adapter::load(source, scene, given); })
        .map([&](const Adapter& adapter) {
            warn(adapter.warnings());
            if (request.overrides.target && (request.command->name != "tune" || request.output.empty()))
                warn({"--target is ignored, since the adapter runs the scene"});
            return SceneCode{adapter, withConfig(adapter, fromConfig, given)};
        });
}

} // namespace gridtune::app
